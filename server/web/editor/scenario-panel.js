/** The scenario's name, options and coins. */

/** @import {Desk} from "./desk.js" */
/** @import {Coin} from "./draft.js" */

import { h } from "../kit/dom.js";
import { field } from "../kit/fields.js";
import { t } from "../kit/i18n.js";
import {
  button,
  checkControl,
  choiceControl,
  choicesOf,
  columns,
  numberControl,
  textControl,
} from "./controls.js";

/** The first of each is the default. */
const CHOICES = {
  goal: ["open", "together", "race"],
  dice: ["server", "physical"],
  drowning: ["final", "rescue"],
  pin_ends: ["turn_end", "turn_start"],
};
const SWITCHES = { event_roll: true, pinned_dexterity_zero: false, start_paused: false };
const COIN_TERRAINS = /** @type {const} */ (["land", "cliff", "gorse"]);

/** @param {Desk} desk */
export function scenarioPanel(desk) {
  const { draft } = desk;
  const description = {
    rows: 3,
    maxlength: 4000,
    /** @param {{target: HTMLTextAreaElement}} event */
    onchange: ({ target }) => desk.edit({ ...draft, description: target.value }),
  };
  return [
    textControl(t("editor.name"), draft.name, (name) => desk.edit({ ...draft, name }), {
      required: true,
    }),
    field(t("editor.description"), h("textarea", description, draft.description)),
    optionsSection(desk),
    h(
      "section",
      { class: "stack", "data-key": "coins" },
      h("h2", {}, t("editor.coins.title")),
      draft.coins.map((coin, index) => coinCard(desk, coin, index)),
      button(t("editor.coins.add"), () => desk.edit({ ...draft, coins: [...draft.coins, {}] })),
    ),
  ];
}

/** @param {Desk} desk */
function optionsSection(desk) {
  const { options } = desk.draft;
  /** @type {(name: string) => (value: unknown) => void} */
  const setter = (name) => (value) =>
    desk.edit({ ...desk.draft, options: { ...options, [name]: value } });
  const choices = Object.entries(CHOICES).map(([name, values]) =>
    choiceControl(
      t(`editor.option.${name}`),
      options[name] ?? values[0],
      setter(name),
      choicesOf(values, (value) => t(`editor.option.${name}.${value}`)),
    ),
  );
  const switches = Object.entries(SWITCHES).map(([name, usual]) =>
    checkControl(t(`editor.option.${name}`), options[name] ?? usual, setter(name)),
  );
  return h(
    "section",
    { class: "stack", "data-key": "options" },
    h("h2", {}, t("editor.options")),
    choices,
    numberControl(t("editor.option.round_limit"), options.round_limit, setter("round_limit"), {
      min: 1,
    }),
    h("div", {}, switches),
  );
}

/** @type {(desk: Desk, coin: Coin, index: number) => HTMLElement} */
function coinCard(desk, { eido = null, terrain = [] }, index) {
  const { draft } = desk;
  /** @param {Coin} coin */
  const set = (coin) => desk.edit({ ...draft, coins: draft.coins.with(index, coin) });
  const remove = () => desk.edit({ ...draft, coins: draft.coins.toSpliced(index, 1) });
  const terrains = COIN_TERRAINS.map((kind) =>
    checkControl(t(`chart.terrain.${kind}`), terrain.includes(kind), (on) =>
      set({ terrain: on ? [...terrain, kind] : terrain.filter((other) => other !== kind) }),
    ),
  );
  return h(
    "div",
    { class: "card stack" },
    columns(
      numberControl(
        t("editor.coins.eido", { number: index + 1 }),
        eido,
        (at) => set({ eido: at }),
        {
          min: 0,
          placeholder: t("editor.coins.random"),
        },
      ),
      button(t("editor.coins.remove"), remove, "danger"),
    ),
    eido === null &&
      h("fieldset", { class: "row" }, h("legend", {}, t("editor.coins.only_on")), terrains),
  );
}
