// Whose turn it is, what is left of it, and what to do next.

import { h, singleClick, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { own } from "../kit/lookup.js";
import { showDownloads } from "../replay/downloads.js";
import { avatar, botPlays, nameOf, namesOf, placeOf, seatsOf, statusBadges } from "./cast.js";
import { diePrompt } from "./dice.js";
import { forecastTable } from "./forecast.js";
import { offerControls } from "./offers.js";

/** @import { Child } from "../kit/dom.js" */
/** @import { Ending } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/** @param {Stage} stage */
export function turnPanel(stage) {
  const panel = h("div", { class: "turn", tabindex: -1 });
  // A key that is held down must not go on to play the rest of the turn.
  panel.onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };
  let askedFor = stage.outbox.dieWanted;
  stage.onChange(() => {
    const hadFocus = panel.contains(document.activeElement);
    const { dieWanted } = stage.outbox;
    panel.classList.toggle("mine", stage.actor !== null);
    update(panel, dieWanted && !stage.past ? diePrompt(stage, dieWanted) : content(stage));
    const focusLost = hadFocus && !panel.contains(document.activeElement);
    if (dieWanted && dieWanted !== askedFor) {
      if (stage.tab !== "turn" && !panel.offsetParent) stage.choose({ tab: "turn" });
      (panel.querySelector("input") ?? panel.querySelector("h2"))?.focus();
    } else if (focusLost) {
      panel.focus();
    }
    askedFor = dieWanted;
  });
  return panel;
}

/**
 * @param {Stage} stage
 * @returns {Child}
 */
function content(stage) {
  const { view, actions, past } = stage;
  const { character } = view.turn;
  if (view.ending) return endingCard(stage, view.ending);
  if (view.paused && !past) return pausedCard(stage);
  if (character === null) return card("pause", t("turn.nobody"), t("turn.nobody_why"));
  const badges = statusBadges(view, character);
  const mayChoose = actions && (stage.actor !== null || past);
  const controls = mayChoose ? offerControls(stage, actions) : [waiting(stage, character)];
  return [
    heading(stage, character),
    h("div", { class: "row turn-left" }, badges, !view.turn.must_drift && actionsLeft(stage)),
    actions && forecastTable(view, actions),
    controls,
  ];
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
function heading(stage, id) {
  const { view } = stage;
  const name = nameOf(view, id);
  const eido = own(view.characters, id)?.eido;
  const ownTurn = stage.actor !== null && stage.standingInFor === null;
  return h(
    "div",
    { class: "turn-head" },
    avatar(view, id),
    h("h2", {}, ownTurn ? t("turn.yours", { name }) : t("turn.of", { name })),
    h(
      "p",
      { class: "soft" },
      t("turn.round", { round: view.turn.round }),
      eido !== undefined && ` · ${placeOf(view, eido)}`,
    ),
  );
}

/** @param {Stage} stage */
function actionsLeft(stage) {
  const { standard, move, attacks, movement } = stage.view.turn;
  const left = [
    movement !== null && t("turn.left.roll", { face: movement }),
    standard && t("turn.left.standard"),
    move && t("turn.left.move"),
    attacks > 0 && t("turn.left.attacks", { count: attacks }),
  ].filter((text) => text !== false);
  if (left.length === 0 || !canSpend(stage)) {
    return h("span", { class: "badge" }, t("turn.left.nothing"));
  }
  return left.map((text) => h("span", { class: "badge good" }, text));
}

/**
 * Whether what is left of the turn is of any use. An onlooker has no offers to go by.
 * @param {Stage} stage
 */
function canSpend({ view, actions }) {
  if (actions)
    return actions.reach.length > 0 || actions.offers.some(({ cost }) => cost !== "free");
  const motion = own(view.characters, view.turn.character)?.motion;
  return motion !== "air" && motion !== "adrift";
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
function waiting(stage, id) {
  const { view, live } = stage;
  if (stage.past || stage.actor !== null) return null;
  const name = nameOf(view, id);
  const connected = seatsOf(view, id).some((seat) => live.connectedSeats.has(seat));
  const why = connected ? t("turn.waiting", { name }) : t("turn.absent", { name });
  const standIn = { class: "small", onclick: () => stage.choose({ standingInFor: id }) };
  const skip = { class: "small", onclick: singleClick(() => stage.play({ type: "SkipTurn" })) };
  return h(
    "div",
    { class: "row turn-waiting" },
    h("p", { class: "soft grow" }, botPlays(view, id) ? t("turn.bot", { name }) : why),
    stage.isGm &&
      h(
        "div",
        { class: "row" },
        h("button", standIn, t("turn.stand_in", { name })),
        h(
          "button",
          { ...skip, "aria-disabled": stage.outbox.waitingForGame },
          icon("skip"),
          t("do.SkipTurn"),
        ),
      ),
  );
}

/** @param {Stage} stage */
function pausedCard(stage) {
  const resume = {
    class: "step primary",
    onclick: singleClick(() => stage.send({ type: "Resume" })),
  };
  return [
    card("pause", t("turn.paused"), t(stage.isGm ? "turn.paused_gm" : "turn.paused_player")),
    stage.isGm && h("button", resume, icon("play"), t("do.Resume")),
  ];
}

/**
 * @param {Stage} stage
 * @param {Ending} ending
 */
function endingCard(stage, { reason, winners }) {
  const { view, mine, isGm } = stage;
  const won = !isGm && winners.some((id) => mine.includes(id));
  const names = namesOf(view, winners);
  return h(
    "div",
    { class: "ending" },
    icon(winners.length > 0 ? "crown" : "flag"),
    h("h2", {}, t(won ? "ending.won" : "ending.over")),
    h("p", {}, t(`ending.reason.${reason}`)),
    h(
      "div",
      { class: "row" },
      winners.map((id) => avatar(view, id)),
    ),
    winners.length > 0 && h("strong", {}, t("ending.winners", { count: winners.length, names })),
    h("p", { class: "soft" }, t("ending.rounds", { count: view.turn.round })),
    h("button", { onclick: () => showDownloads(stage) }, icon("download"), t("ending.recap")),
  );
}

/**
 * @param {import("../kit/icons.js").IconName} symbol
 * @param {string} title
 * @param {string} text
 */
function card(symbol, title, text) {
  return h(
    "div",
    { class: "turn-head" },
    h("span", { class: "avatar plain" }, icon(symbol)),
    h("h2", {}, title),
    h("p", { class: "soft" }, text),
  );
}
