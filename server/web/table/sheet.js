// A character's sheet, with the standing orders of one's own.

import { h, update } from "../kit/dom.js";
import { listOf, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { own } from "../kit/lookup.js";
import { avatar, itemName, nameOf, placeOf, statusBadges } from "./cast.js";
import { healthBar } from "./party.js";

/** @import { Character, Item, Sheet, View } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/**
 * The character that was last asked for, else one's own, else the first.
 * @param {Stage} stage
 */
export function selectedCharacter({ view, selected, mine }) {
  return [selected, ...mine, ...view.order].find((id) => own(view.characters, id)) ?? null;
}

/** @param {Stage} stage */
export function sheetPanel(stage) {
  const panel = h("div", { class: "panel stack" });
  stage.onChange(() => {
    const { view } = stage;
    const id = selectedCharacter(stage);
    const character = own(view.characters, id);
    const sheet = own(view.sheets, id);
    if (id === null || !character || !sheet) return update(panel);
    const items = Object.entries(character.items).map(([itemId, item]) => itemRow(item, itemId));
    const mayOrder = !stage.past && (stage.isGm || stage.mine.includes(id));
    update(
      panel,
      portrait(view, id, sheet),
      vitals(character, sheet),
      h("h3", { class: "eyebrow" }, t("sheet.items")),
      items.length > 0
        ? h("ul", { class: "items" }, items)
        : h("p", { class: "soft" }, t("sheet.no_items")),
      mayOrder && h("h3", { class: "eyebrow" }, t("sheet.orders")),
      mayOrder && orders(stage, id, character),
      h("h3", { class: "eyebrow" }, t("sheet.abilities")),
      abilities(view, character, sheet),
    );
  });
  return panel;
}

/**
 * @param {View} view
 * @param {string} id
 * @param {Sheet} sheet
 */
function portrait(view, id, sheet) {
  const traits = [
    t(`size.${sheet.size}`),
    sheet.windborne && t("sheet.windborne"),
    sheet.npc && t("sheet.npc"),
  ];
  const badges = statusBadges(view, id);
  return [
    h(
      "div",
      { class: "turn-head" },
      avatar(view, id),
      h("h2", {}, nameOf(view, id)),
      h("p", { class: "soft" }, traits.filter(Boolean).join(" · ")),
    ),
    badges.length > 0 && h("div", { class: "row" }, badges),
  ];
}

/**
 * @param {Character} character
 * @param {Sheet} sheet
 */
function vitals(character, sheet) {
  const { hit_points, nonlethal, ac, touch_ac, grapple_modifier } = character;
  return h(
    "div",
    { class: "vitals" },
    h(
      "dl",
      {},
      entry(t("sheet.hit_points"), `${hit_points}/${sheet.hit_points}`),
      entry(t("sheet.ac"), ac),
      entry(t("sheet.touch_ac"), touch_ac),
      entry(t("sheet.grapple"), signed(grapple_modifier)),
    ),
    healthBar(character, sheet),
    nonlethal > 0 && h("p", { class: "soft" }, t("sheet.nonlethal", { nonlethal })),
  );
}

/**
 * @param {View} view
 * @param {Character} character
 * @param {Sheet} sheet
 */
function abilities(view, character, sheet) {
  const feats = sheet.feats.map((feat) => t(`feat.${feat}`));
  return h(
    "dl",
    { class: "facts" },
    entry(t("sheet.place"), placeOf(view, character.eido)),
    sheet.home !== null && entry(t("sheet.home"), placeOf(view, sheet.home)),
    entry(t("sheet.strength"), sheet.strength),
    entry(t("sheet.dexterity"), sheet.dexterity),
    entry(t("sheet.base_attack"), signed(sheet.base_attack)),
    entry(t("sheet.armour"), signed(sheet.armour)),
    entry(t("sheet.escape_artist"), signed(sheet.escape_artist)),
    entry(t("sheet.concentration"), signed(sheet.concentration)),
    entry(t("sheet.climb"), t("sheet.at_least", { face: sheet.climb })),
    entry(
      t("sheet.swim"),
      sheet.swim === null ? t("sheet.cannot_swim") : t("sheet.at_least", { face: sheet.swim }),
    ),
    feats.length > 0 && entry(t("sheet.feats"), listOf(feats)),
  );
}

/**
 * @param {Item} item
 * @param {string} id
 */
function itemRow(item, id) {
  const details = [item.grip && t(`grip.${item.grip}`), item.damage].filter(Boolean).join(" · ");
  return h(
    "li",
    {},
    item.coin && icon("coin"),
    item.kind === "weapon" && icon("sword"),
    h("span", { class: "grow" }, itemName(item, id), " ", h("span", { class: "soft" }, details)),
    h("span", { class: "badge" }, t(`carried.${item.carried}`)),
  );
}

/**
 * Switches that show what the server has stored, not what was last clicked.
 * @param {Stage} stage
 * @param {string} id
 * @param {Character} character
 */
function orders(stage, id, character) {
  const switches = Object.entries(character.orders).map(([order, on]) => {
    const onclick = () => stage.send({ type: "Orders", character: id, [order]: !on });
    const attributes = { class: "switch quiet", role: "switch", "aria-checked": on, onclick };
    return h("button", attributes, t(`orders.${order}`));
  });
  return h("div", { class: "orders" }, switches);
}

/**
 * @param {string} term
 * @param {string | number} value
 */
function entry(term, value) {
  return h("div", {}, h("dt", {}, term), h("dd", {}, value));
}

/** @param {number} bonus */
function signed(bonus) {
  return bonus < 0 ? `−${-bonus}` : `+${bonus}`;
}
