/** The problems and notices, in the words of `errante check`. */

/** @import {Finding} from "../kit/types.js" */
/** @import {Desk} from "./desk.js" */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { button } from "./controls.js";

const MOST_SHOWN = 100;

/** @type {(desk: Desk, show: (eido: number) => void) => HTMLElement} */
export function findings(desk, show) {
  const { problems, notices } = desk.verdict;
  const isCurrent = desk.checked === desk.draft;
  /** @type {(finding: Finding, tone: string) => HTMLElement} */
  function entry(finding, tone) {
    const goTo = subjectOf(desk, finding, show);
    const link = goTo && button(t("editor.findings.show"), goTo, "quiet");
    return h("li", { class: `notice ${tone}` }, h("span", { lang: "en" }, finding.message), link);
  }
  const entries = [
    ...problems.slice(0, MOST_SHOWN).map((problem) => entry(problem, "danger")),
    ...notices.slice(0, MOST_SHOWN).map((notice) => entry(notice, "gold")),
  ];
  const isBlank = desk.draft.eidos.length === 0;
  return h(
    "section",
    {
      class: "editor-findings",
      tabindex: 0,
      "aria-label": t("editor.findings.title"),
      "aria-busy": !isCurrent,
    },
    h("p", { role: "status" }, headline(desk)),
    !isBlank && entries.length > 0 && h("ul", { class: "editor-problems" }, entries),
  );
}

/** @param {Desk} desk */
function headline({ host, draft, checked, verdict }) {
  const count = verdict.problems.length;
  if (host.isOffline) return h("span", { class: "badge gold" }, t("editor.findings.offline"));
  if (draft.eidos.length === 0) return h("span", { class: "badge" }, t("editor.findings.blank"));
  if (!checked) return h("span", { class: "badge" }, t("editor.findings.checking"));
  if (count === 0) return h("span", { class: "badge good" }, t("editor.findings.none"));
  return h("span", { class: "badge danger" }, t("editor.findings.count", { count }));
}

/**
 * How to get to what a finding is about.
 * @type {(desk: Desk, finding: Finding & {path?: string}, show: (eido: number) => void) => (() => void) | null}
 */
function subjectOf(desk, { path = "" }, show) {
  const [, list, position] = /^(eidos|characters)\[(\d+)\]/.exec(path) ?? [];
  const index = Number(position);
  if (list === "characters") return () => desk.choose({ tab: "characters", character: index });
  const eido = desk.checked?.eidos[index];
  if (!eido) return null;
  return () => {
    desk.choose({ tab: "board", selected: eido.number });
    show(eido.number);
  };
}

/**
 * These name the lines of the file, which the draft no longer has.
 * @param {Desk} desk
 */
export function fileFindings(desk) {
  const entries = desk.fileFindings
    .slice(0, MOST_SHOWN)
    .map(({ place, message }) => h("li", { lang: "en" }, h("strong", {}, place), ": ", message));
  return (
    entries.length > 0 &&
    h(
      "section",
      { class: "notice gold stack editor-file-findings", "data-key": "file" },
      h("strong", { role: "status" }, t("editor.findings.in_file")),
      h("ul", { class: "stack" }, entries),
      h("p", { class: "soft" }, t("editor.findings.replaced")),
      button(t("close"), () => desk.choose({ fileFindings: [] })),
    )
  );
}
