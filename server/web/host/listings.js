// How a stored table and a bundled scenario look on the host's page.

import { h } from "../kit/dom.js";
import { dateAndTime, listOf, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";

/** @import { Attributes } from "../kit/dom.js" */
/** @import { ScenarioSummary, TableSummary } from "../kit/types.js" */

const STATE_TONES = { playing: "good", paused: "gold", ended: "", damaged: "danger" };

/**
 * @param {TableSummary} table
 * @param {{resume: Attributes, invite: Attributes, fork: Attributes}} buttons
 */
export function tableRow(table, { resume, invite, fork }) {
  const state = t(`host.state.${table.state}`);
  const damaged = table.state === "damaged";
  return h(
    "li",
    { "data-key": table.table, class: "card" },
    h(
      "div",
      { class: "grow" },
      h(
        "div",
        { class: "row" },
        h("h3", {}, table.name || table.table),
        h("span", { class: `badge ${STATE_TONES[table.state]}` }, state),
        table.origin && h("span", { class: "badge" }, t(`host.origin.${table.origin}`)),
        // The command line takes the id.
        h("code", { class: "soft" }, table.table),
      ),
      h("p", { class: "soft" }, damaged ? table.problem : progress(table)),
    ),
    !damaged &&
      h(
        "div",
        { class: "row" },
        h("button", { class: "quiet", ...fork }, icon("branch"), t("replay.fork")),
        h("button", invite, icon("invite"), t("host.links")),
        h(
          "button",
          { class: "primary", ...resume },
          t(table.state === "ended" ? "host.review" : "host.resume"),
        ),
      ),
  );
}

/**
 * @param {ScenarioSummary} scenario
 * @param {{open: Attributes, physical: Attributes, alone: Attributes}} buttons
 */
export function scenarioCard(scenario, { open, physical, alone }) {
  const [introduction] = scenario.description.split("\n");
  return h(
    "li",
    { "data-key": scenario.scenario, class: "card" },
    h("h3", {}, scenario.name),
    h(
      "div",
      { class: "row" },
      h("span", { class: "badge accent" }, t(`goal.${scenario.goal}`)),
      h("span", { class: "badge" }, t("host.players", { count: scenario.players.length })),
      h("span", { class: "badge" }, t("host.eidos", { count: scenario.eidos })),
    ),
    h("p", { class: "soft" }, introduction),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary", ...open }, t("host.open")),
      h("button", physical, t("host.open.physical")),
      h("button", alone, icon("bot"), t("host.alone")),
    ),
  );
}

/** @param {TableSummary} table */
function progress({ round, turn, players, time, state }) {
  return [
    listOf(players),
    t("turn.round", { round }),
    turn !== null && state !== "ended" && t("turn.of", { name: turn }),
    dateAndTime(time),
  ]
    .filter(Boolean)
    .join(" · ");
}
