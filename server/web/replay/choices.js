// What a character could have done at a moment, and why not the rest.

import { messageOf, openDialog } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { selectField } from "../kit/fields.js";
import { percent, t } from "../kit/i18n.js";
import { nameOf } from "../table/cast.js";
import { forecastTable } from "../table/forecast.js";
import { commandLabel } from "../table/labels.js";
import { whyNotLines } from "../table/offers.js";

/** @import { Actions, Offer, View } from "../kit/types.js" */
/** @import { Stage } from "../table/stage.js" */

/**
 * @param {Stage} stage
 * @param {number} at The record that the stage shows.
 * @param {string} preferred The character to start on, if it was in the game.
 */
export function showChoices({ live, view }, at, preferred) {
  const answer = h("div", { class: "stack choices" });
  let asked = view.order.includes(preferred) ? preferred : (view.turn.character ?? view.order[0]);

  async function ask() {
    const character = asked;
    const content = await live.socket.request({ type: "actions", character, at }).then(
      (actions) => choices(view, actions),
      (error) => h("p", { class: "notice danger", role: "alert" }, messageOf(error)),
    );
    if (character === asked) update(answer, content);
  }
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    asked = target.value;
    ask();
  }

  const characters = view.order.map((value) => ({ value, label: nameOf(view, value) }));
  const chooser = selectField(t("replay.character"), { value: asked, onchange }, characters);
  openDialog(t("replay.choices.title", { seq: at }), h("div", { class: "stack" }, chooser, answer));
  ask();
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
function choices(view, actions) {
  // Spells and orders are offered in several samples that read alike.
  const offers = new Map(actions.offers.map((offer) => [commandLabel(view, offer.command), offer]));
  const reasons = whyNotLines(view, actions);
  return [
    h("h3", { class: "eyebrow" }, t("replay.choices.could")),
    offers.size === 0
      ? h("p", { class: "soft" }, t("replay.choices.nothing"))
      : h(
          "ul",
          { class: "could" },
          [...offers].map(([label, offer]) => offerLine(label, offer)),
        ),
    forecastTable(view, actions),
    reasons.length > 0 && h("h3", { class: "eyebrow" }, t("turn.why_not")),
    reasons.length > 0 && h("ul", { class: "why-not" }, reasons),
  ];
}

/**
 * @param {string} label
 * @param {Offer} offer
 */
function offerLine(label, { command, cost, chance }) {
  const odds = command.type !== "Cast" && chance;
  return h(
    "li",
    {},
    h("span", { class: "grow" }, label),
    odds && h("span", { class: "badge accent" }, percent(odds.value)),
    h("span", { class: "soft" }, t(`cost.${cost}`)),
  );
}
