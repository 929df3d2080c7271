// The GM's forms that overrule one character, or bring in a new one.

import { h } from "../../kit/dom.js";
import { checkField, inputField, selectField, textOf } from "../../kit/fields.js";
import { t } from "../../kit/i18n.js";
import { freshId } from "../../kit/ids.js";
import { nameOf } from "../cast.js";
import { choices, commandForm, eidoChoices, numberField } from "./form.js";

/** @import { Stage } from "../stage.js" */

const SIZES = "fine diminutive tiny small medium large huge gargantuan colossal".split(" ");
const FEATS = ["improved_grapple", "improved_disarm", "improved_unarmed_strike"];
const AMOUNT = { value: 1, min: 1, max: 10_000 };
const BONUS = { min: -1000, max: 1000 };
/** The numbers on a sheet. One that is left empty takes the server's default. */
const NUMBERS = {
  hit_points: { ...AMOUNT, value: 9 },
  strength: { value: 10, min: 0, max: 100 },
  dexterity: { value: 10, min: 0, max: 100 },
  base_attack: { value: 0, min: 0, max: 100 },
  armour: { value: 0, ...BONUS },
  grapple_bonus: BONUS,
  escape_artist: BONUS,
  concentration: BONUS,
  climb: { value: 4, min: 1, max: 6 },
  swim: { min: 1, max: 6 },
};

/**
 * Choose the Eido on the board, or from a list, which also sets how the character is there.
 * @param {Stage} stage
 * @param {string} character
 */
export function place(stage, character) {
  const view = stage.liveView;
  const name = nameOf(view, character);
  const motions = [
    { value: "", label: t("gm.motion_by_terrain") },
    ...choices("motion", ["ground", "swimming", "adrift", "air"]),
  ];
  const fromList = () =>
    commandForm(stage, {
      title: name,
      action: t("do.Place"),
      fields: [
        selectField(t("sheet.place"), { name: "eido" }, eidoChoices(view)),
        selectField(t("gm.motion"), { name: "motion" }, motions),
      ],
      command: (data) => ({
        type: "Place",
        character,
        eido: Number(data.get("eido")),
        motion: data.get("motion") || null,
      }),
    });
  /** @param {number} eido */
  const pick = (eido) => stage.send({ type: "Place", character, eido });
  stage.choose({ picking: { prompt: t("gm.place_prompt", { name }), pick, fromList } });
}

/**
 * @param {Stage} stage
 * @param {string} character
 * @param {"Heal" | "Harm"} type
 */
export function healthForm(stage, character, type) {
  commandForm(stage, {
    title: nameOf(stage.liveView, character),
    action: t(`do.${type}`),
    fields: [
      numberField(t("sheet.hit_points"), "amount", AMOUNT),
      type === "Harm" && checkField(t("gm.nonlethal"), { name: "nonlethal" }),
    ],
    command: (data) => ({
      type,
      character,
      amount: Number(data.get("amount")),
      nonlethal: data.has("nonlethal") || undefined,
    }),
  });
}

/**
 * @param {Stage} stage
 * @param {string} character
 */
export function giveForm(stage, character) {
  const grips = choices("grip", ["light", "one_handed", "two_handed"]);
  const weapon = h(
    "fieldset",
    { class: "columns", hidden: true },
    selectField(t("gm.grip"), { name: "grip" }, grips),
    inputField(t("gm.damage"), { name: "damage", value: "1d4", maxlength: 40 }),
    numberField(t("gm.critical_from"), "critical_from", { value: 20, min: 2, max: 20 }),
    numberField(t("gm.critical_times"), "critical_times", { value: 2, min: 1, max: 10 }),
  );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => weapon.toggleAttribute("hidden", target.value !== "weapon");
  const kinds = choices("kind", ["gear", "weapon", "component"]);
  const carried = choices("carried", ["loose", "held", "secured"]);
  commandForm(stage, {
    title: nameOf(stage.liveView, character),
    action: t("do.Give"),
    fields: [
      inputField(t("form.name"), { name: "name", required: true, maxlength: 100 }),
      h(
        "div",
        { class: "columns" },
        selectField(t("gm.kind"), { name: "kind", onchange }, kinds),
        selectField(t("gm.carried"), { name: "carried" }, carried),
      ),
      weapon,
    ],
    command: (data) => ({ type: "Give", character, item: readItem(stage, data) }),
  });
}

/**
 * @param {Stage} stage
 * @param {FormData} data
 */
function readItem({ liveView: view }, data) {
  const taken = [
    ...Object.values(view.characters).flatMap(({ items }) => Object.keys(items)),
    ...view.reserves.flatMap(({ items }) => items.map(({ id }) => id)),
    ...[...view.lying, ...view.coins].map(({ id }) => id),
  ];
  const name = textOf(data, "name");
  const kind = data.get("kind");
  const item = { id: freshId(name, taken), name, kind, carried: data.get("carried") };
  if (kind !== "weapon") return item;
  return {
    ...item,
    grip: data.get("grip"),
    damage: textOf(data, "damage"),
    critical_from: Number(data.get("critical_from")),
    critical_times: Number(data.get("critical_times")),
  };
}

/**
 * @param {Stage} stage
 * @param {string} character
 */
export function removeForm(stage, character) {
  commandForm(stage, {
    title: t("do.RemoveCharacter"),
    danger: true,
    fields: h("p", {}, t("gm.remove_why", { name: nameOf(stage.liveView, character) })),
    command: () => ({ type: "RemoveCharacter", character }),
  });
}

/** @param {Stage} stage */
export function addCharacterForm(stage) {
  const eidos = eidoChoices(stage.liveView);
  const homes = [{ value: "", label: "—" }, ...eidos];
  // Neither is ticked, since a sheet cannot be changed afterwards.
  const whose = { type: "radio", name: "whose", required: true };
  commandForm(stage, {
    title: t("do.AddCharacter"),
    wide: true,
    fields: [
      h(
        "div",
        { class: "columns halves" },
        inputField(t("form.name"), { name: "name", required: true, maxlength: 100 }),
        selectField(t("gm.size"), { name: "size", value: "medium" }, choices("size", SIZES)),
        selectField(t("sheet.place"), { name: "eido" }, eidos),
        selectField(t("sheet.home"), { name: "home" }, homes),
      ),
      h(
        "fieldset",
        { class: "columns checks" },
        h("legend", {}, t("gm.whose")),
        checkField(t("gm.players_character"), { ...whose, value: "player" }),
        checkField(t("sheet.npc"), { ...whose, value: "gm" }),
      ),
      h(
        "div",
        { class: "columns" },
        Object.entries(NUMBERS).map(([name, range]) =>
          numberField(t(`sheet.${name}`), name, range),
        ),
      ),
      h(
        "div",
        { class: "columns checks" },
        checkField(t("gm.in_reserve"), { name: "reserve" }),
        checkField(t("sheet.windborne"), { name: "windborne" }),
        FEATS.map((value) => checkField(t(`feat.${value}`), { name: "feats", value })),
      ),
    ],
    command: (data) => ({ type: "AddCharacter", sheet: readSheet(stage, data) }),
  });
}

/**
 * @param {Stage} stage
 * @param {FormData} data
 */
function readSheet(stage, data) {
  const name = textOf(data, "name");
  const numbers = ["eido", "home", ...Object.keys(NUMBERS)].filter((key) => textOf(data, key));
  return {
    id: characterId(stage, name),
    name,
    size: data.get("size"),
    feats: data.getAll("feats"),
    npc: data.get("whose") === "gm",
    reserve: data.has("reserve"),
    windborne: data.has("windborne"),
    ...Object.fromEntries(numbers.map((key) => [key, Number(data.get(key))])),
  };
}

/**
 * A seat keeps the id of a character that has left, so one of the same name takes it up again.
 * @param {Stage} stage
 * @param {string} name
 */
function characterId({ liveView: view, story }, name) {
  const taken = [...Object.keys(view.sheets), ...view.reserves.map(({ id }) => id)];
  const awaited = Object.values(view.seats)
    .flatMap(({ characters }) => characters)
    .find((id) => !taken.includes(id) && story.remembered.characters.get(id) === name);
  return awaited ?? freshId(name, taken);
}
