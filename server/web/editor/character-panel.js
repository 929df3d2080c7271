/** The characters in their order of play, and the sheet of the one in hand. */

/** @import {Desk} from "./desk.js" */
/** @import {Item, Sheet} from "./draft.js" */
/** @typedef {(fields: Partial<Sheet>) => void} Change */

import { pieceColour } from "../chart/chart.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { piecesOf } from "./board.js";
import {
  button,
  checkControl,
  choiceControl,
  choicesOf,
  columns,
  EIDO_NUMBER,
  numberControl,
  textControl,
} from "./controls.js";
import { changeCharacter, freeId, renameCharacter } from "./edits.js";
import { addCharacter } from "./tools.js";

const SIZES = "fine diminutive tiny small medium large huge gargantuan colossal".split(" ");
const FEATS = ["improved_grapple", "improved_disarm", "improved_unarmed_strike"];
const SCORES = [
  "hit_points",
  "strength",
  "dexterity",
  "base_attack",
  "armour",
  "grapple_bonus",
  "escape_artist",
  "concentration",
  "climb",
  "swim",
];

/** @param {Desk} desk */
export function characterPanel(desk) {
  const { draft } = desk;
  const view = piecesOf(draft);
  const choices = draft.characters.map((sheet, index) => {
    const attributes = {
      class: "small editor-character",
      "aria-pressed": index === desk.character,
      "--colour": pieceColour(view, `${index}`),
      onclick: () => desk.choose({ character: index }),
    };
    return h("button", attributes, sheet.name || sheet.id);
  });
  function add() {
    desk.tool = "character";
    addCharacter(desk, desk.eido(desk.selected)?.number ?? null);
  }
  const sheet = draft.characters.at(desk.character);
  return [
    h("p", { class: "soft" }, t("editor.character.order")),
    h("div", { class: "row" }, choices, button(t("editor.character.add"), add)),
    sheet && sheetSection(desk, sheet, desk.character),
  ];
}

/** @type {(desk: Desk, sheet: Sheet, index: number) => HTMLElement} */
function sheetSection(desk, sheet, index) {
  const { draft } = desk;
  const { feats = [] } = sheet;
  /** @type {Change} */
  const change = (fields) => desk.edit(changeCharacter(draft, index, fields));
  const others = draft.characters.toSpliced(index, 1);
  function playEarlier() {
    desk.character = index - 1;
    desk.edit({ ...draft, characters: others.toSpliced(index - 1, 0, sheet) });
  }
  function remove() {
    desk.character = Math.max(0, index - 1);
    desk.edit({ ...draft, characters: others });
  }
  // An empty score is left to the server, whose default is then the placeholder.
  const filled = desk.verdict.scenario?.characters[index];
  const scores = SCORES.map((name) =>
    numberControl(
      t(`sheet.${name}`),
      sheet[name],
      (value) => change({ [name]: value ?? undefined }),
      {
        placeholder: sheet[name] === undefined ? filled?.[name] : null,
      },
    ),
  );
  const featChecks = FEATS.map((feat) =>
    checkControl(t(`feat.${feat}`), feats.includes(feat), (on) =>
      change({ feats: on ? [...feats, feat] : feats.filter((other) => other !== feat) }),
    ),
  );
  return h(
    "section",
    { class: "stack", "data-key": `character ${index}` },
    columns(
      textControl(t("editor.name"), sheet.name, (name) =>
        desk.edit(renameCharacter(draft, index, name)),
      ),
      textControl(t("editor.character.id"), sheet.id, (id) => change({ id }), { required: true }),
      numberControl(
        t("editor.character.eido"),
        sheet.eido,
        (eido) => change({ eido }),
        EIDO_NUMBER,
      ),
      numberControl(t("sheet.home"), sheet.home, (home) => change({ home }), EIDO_NUMBER),
      choiceControl(
        t("editor.character.size"),
        sheet.size ?? "medium",
        (size) => change({ size }),
        choicesOf(SIZES, (size) => t(`size.${size}`)),
      ),
      choiceControl(
        t("editor.character.motion"),
        sheet.motion,
        (motion) => change({ motion: motion || null }),
        [
          { value: "", label: t("editor.character.by_terrain") },
          ...choicesOf(["air", "swimming", "adrift"], (motion) => t(`chart.state.${motion}`)),
        ],
      ),
    ),
    h(
      "div",
      {},
      checkControl(t("sheet.windborne"), sheet.windborne, (windborne) => change({ windborne })),
      checkControl(t("sheet.npc"), sheet.npc, (npc) => change({ npc })),
      checkControl(t("editor.character.reserve"), sheet.reserve, (reserve) => change({ reserve })),
    ),
    columns(scores),
    h("fieldset", {}, h("legend", {}, t("sheet.feats")), featChecks),
    itemsSection(desk, sheet.items ?? [], change),
    h(
      "div",
      { class: "row" },
      index > 0 && button(t("editor.character.earlier"), playEarlier),
      button(t("editor.character.remove"), remove, "danger"),
    ),
  );
}

/** @type {(desk: Desk, items: Item[], change: Change) => HTMLElement} */
function itemsSection(desk, items, change) {
  const id = freeId(
    "item",
    desk.draft.characters.flatMap((sheet) => sheet.items ?? []),
  );
  const cards = items.map((item, index) =>
    h(
      "div",
      { class: "card stack" },
      itemFields(item, (fields) => change({ items: items.with(index, { ...item, ...fields }) })),
      button(t("editor.item.remove"), () => change({ items: items.toSpliced(index, 1) }), "danger"),
    ),
  );
  return h(
    "fieldset",
    { class: "stack" },
    h("legend", {}, t("sheet.items")),
    cards,
    button(t("editor.item.add"), () => change({ items: [...items, { id }] })),
  );
}

/** @type {(item: Item, change: (fields: Partial<Item>) => void) => HTMLElement} */
function itemFields(item, change) {
  /** @param {string} kind */
  function setKind(kind) {
    const arms = { grip: "one_handed", damage: "1d6" };
    change({ kind, ...(kind === "weapon" ? arms : { grip: null, damage: null }) });
  }
  const kinds = choicesOf(["gear", "weapon", "component"], (kind) => t(`kind.${kind}`));
  const ways = choicesOf(["loose", "held", "secured"], (way) => t(`carried.${way}`));
  const grips = choicesOf(["light", "one_handed", "two_handed"], (grip) => t(`grip.${grip}`));
  return columns(
    textControl(t("editor.item.name"), item.name, (name) => change({ name }), {
      placeholder: item.id,
    }),
    choiceControl(t("editor.item.kind"), item.kind ?? "gear", setKind, kinds),
    choiceControl(
      t("editor.item.carried"),
      item.carried ?? "loose",
      (carried) => change({ carried }),
      ways,
    ),
    item.kind === "weapon" && [
      choiceControl(t("editor.item.grip"), item.grip, (grip) => change({ grip }), grips),
      textControl(t("editor.item.damage"), item.damage, (damage) => change({ damage })),
    ],
  );
}
