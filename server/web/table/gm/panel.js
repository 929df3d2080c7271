// The GM's hand: every overrule, and what only the GM knows.

import { h, singleClick, update } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { icon } from "../../kit/icons.js";
import { own } from "../../kit/lookup.js";
import { avatar, botPlays, nameOf, placeOf } from "../cast.js";
import { selectedCharacter } from "../sheet.js";
import { addCharacterForm, giveForm, healthForm, place, removeForm } from "./character-forms.js";
import { PROMPT_KINDS } from "./prompts.js";
import { confirmForm, endGameForm, orderForm } from "./table-forms.js";

/** @import { IconName } from "../../kit/icons.js" */
/** @import { Region } from "../../kit/types.js" */
/** @import { Stage } from "../stage.js" */

/**
 * @param {Stage} stage
 * @param {HTMLElement} slot Holds further buttons for the table as a whole.
 */
export function gmPanel(stage, slot) {
  const above = h("div", { class: "stack" });
  const below = h("div", { class: "stack" });
  stage.onChange(() => {
    const id = selectedCharacter(stage);
    update(above, h("h3", { class: "eyebrow" }, t("gm.table")), tableTools(stage));
    update(
      below,
      h("h3", { class: "eyebrow" }, t("gm.characters")),
      characterPicker(stage, id),
      id !== null && characterTools(stage, id),
      secrets(stage),
      h("h3", { class: "eyebrow" }, t("gm.closing")),
      h(
        "div",
        { class: "tools" },
        stage.liveView.coins.length > 0 &&
          tool("eye", t("do.Reveal"), () => confirmForm(stage, "Reveal")),
        tool("die", t("do.Rekey"), () => confirmForm(stage, "Rekey")),
        tool("flag", t("do.EndGame"), () => endGameForm(stage)),
      ),
    );
  });
  return h("div", { class: "panel stack" }, above, slot, below);
}

/**
 * @param {IconName} symbol
 * @param {string} label
 * @param {() => void} action
 */
export function tool(symbol, label, action) {
  return h("button", { class: "small", onclick: singleClick(action) }, icon(symbol), label);
}

/** @param {Stage} stage */
function tableTools(stage) {
  return h(
    "div",
    { class: "tools" },
    stage.liveView.paused
      ? tool("play", t("do.Resume"), () => stage.send({ type: "Resume" }))
      : tool("pause", t("do.Pause"), () => stage.send({ type: "Pause" })),
    tool("skip", t("do.SkipTurn"), () => stage.play({ type: "SkipTurn" })),
    tool("people", t("do.SetOrder"), () => orderForm(stage)),
    tool("die", t("do.RollInitiative"), () => stage.send({ type: "RollInitiative" })),
  );
}

/**
 * @param {Stage} stage
 * @param {string | null} selected
 */
function characterPicker(stage, selected) {
  const view = stage.liveView;
  const buttons = view.order.map((id) =>
    h(
      "button",
      {
        class: "chip",
        "data-key": id,
        "aria-pressed": id === selected,
        onclick: () => stage.choose({ selected: id }),
      },
      avatar(view, id),
      nameOf(view, id),
    ),
  );
  const add = tool("plus", t("do.AddCharacter"), () => addCharacterForm(stage));
  return h("div", { class: "row picker" }, buttons, add);
}

/**
 * @param {Stage} stage
 * @param {string} character
 */
function characterTools(stage, character) {
  const view = stage.liveView;
  const state = own(view.characters, character);
  if (state === undefined) return null;
  const bot = botPlays(view, character);
  const partings = state.grappling.map((target) =>
    tool("hold", t("do.EndHold", { target: nameOf(view, target) }), () =>
      stage.send({ type: "EndHold", character, target }),
    ),
  );
  return h(
    "div",
    { class: "tools", role: "group", "aria-label": nameOf(view, character) },
    tool("map", t("do.Place"), () => place(stage, character)),
    tool("wind", t("do.Gust"), () => stage.send({ type: "Gust", character })),
    tool("heart", t("do.Heal"), () => healthForm(stage, character, "Heal")),
    tool("sword", t("do.Harm"), () => healthForm(stage, character, "Harm")),
    tool("plus", t("do.Give"), () => giveForm(stage, character)),
    tool("pause", t(state.away ? "do.MarkAway.off" : "do.MarkAway"), () =>
      stage.send({ type: "MarkAway", character, away: !state.away }),
    ),
    tool("bot", t(bot ? "do.GiveToBot.off" : "do.GiveToBot"), () =>
      stage.send({ type: "GiveToBot", character, on: !bot }),
    ),
    tool("close", t("do.RemoveCharacter"), () => removeForm(stage, character)),
    partings,
  );
}

/** @param {Stage} stage */
function secrets(stage) {
  const view = stage.liveView;
  const coins = view.coins.flatMap(({ state, eido }) =>
    state === "hidden" && eido !== null
      ? [h("li", {}, icon("coin"), t("gm.coin_at", { place: placeOf(view, eido) }))]
      : [],
  );
  const reserves = view.reserves.map(({ id }) =>
    h(
      "li",
      { "data-key": id },
      icon("people"),
      h("span", { class: "grow" }, t("gm.reserve", { name: nameOf(view, id) })),
      tool("map", t("do.Place"), () => place(stage, id)),
    ),
  );
  if (coins.length + reserves.length + view.regions.length === 0) return null;
  return h(
    "section",
    { class: "notice secret stack secrets" },
    h("h3", { class: "eyebrow" }, icon("lock"), " ", t("gm.secrets")),
    h("ul", { class: "items" }, coins, reserves),
    view.regions.map(regionPrompts),
  );
}

/** @param {Region} region */
function regionPrompts(region) {
  const prompts = PROMPT_KINDS.filter((kind) => region[kind]).map((kind) =>
    h("p", {}, h("strong", {}, t(`prompt.${kind}`)), " ", region[kind]),
  );
  const summary = h("summary", {}, t("gm.region", { name: region.name }));
  return h("details", {}, summary, prompts);
}
