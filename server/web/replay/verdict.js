// What an audit found, with every count apart: never just "OK".

import { h } from "../kit/dom.js";
import { locales, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";

/** @import { Verdict } from "./types.js" */

const COUNTS = /** @type {const} */ ({
  records: ["verified", "overruled", "voided", "rewinds", "rekeyed"],
  dice: ["verified", "physical", "secret", "voided"],
  secrets: ["verified", "lacking"],
});

/** @param {Verdict} verdict */
export function verdictReport(verdict) {
  const groups = /** @type {(keyof typeof COUNTS)[]} */ (Object.keys(COUNTS)).map((group) => {
    /** @type {Record<string, number>} */
    const counts = verdict[group];
    const rows = COUNTS[group].map((name) => row(counts[name], t(`replay.count.${group}.${name}`)));
    return section(t(`replay.count.${group}`), rows);
  });
  const unchecked = verdict.unchecked.map(({ reason, records, first }) => {
    const which = `${first.join(", ")}${records > first.length ? "…" : ""}`;
    return row(records, t(`replay.unchecked.${reason}`), t("replay.unchecked.which", { which }));
  });
  if (unchecked.length === 0) unchecked.push(row(0, t("replay.unchecked.none")));
  return [
    headline(verdict),
    h("div", { class: "counts" }, groups, section(t("replay.unchecked"), unchecked)),
  ];
}

/** @param {Verdict} verdict */
function headline({ problem, count, receipt }) {
  if (problem === null) {
    return h(
      "div",
      { class: "notice good" },
      h("h3", { tabindex: -1 }, icon("check"), " ", t("replay.verdict.sound", { count })),
      receipt !== null && h("p", {}, t("replay.verdict.receipt", { seq: receipt })),
    );
  }
  const { seq, kind, cause } = problem;
  const where = seq === null ? t("replay.verdict.fault") : t("replay.verdict.fault_at", { seq });
  return h(
    "div",
    { class: "notice danger" },
    h("h3", { tabindex: -1 }, icon("warning"), " ", where),
    h("p", {}, t(`replay.fault.${kind}`)),
    h("p", { lang: "en" }, cause),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function section(title, rows) {
  return h("div", {}, h("h4", { class: "eyebrow" }, title), h("ul", { class: "tally" }, rows));
}

/**
 * @param {number} count
 * @param {string} label
 * @param {string} [note]
 */
function row(count, label, note) {
  const figure = h("strong", {}, count.toLocaleString(locales()));
  const words = h("span", {}, label, note && h("p", { class: "soft" }, note));
  return h("li", { class: count === 0 && "zero" }, figure, " ", words);
}
