// The panels beside the board. The turn is always in sight, except on a phone, where it is a tab.

import { h, update } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { withScrollCue } from "../kit/scroll-cue.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { Stage } from "./stage.js" */
/**
 * @typedef {object} Tab
 * @property {string} id
 * @property {IconName} icon
 * @property {() => string} label
 * @property {HTMLElement} element
 * @property {() => boolean} [offered]
 * @property {() => boolean} [hasNews]
 */

/** As in narrow.css. */
export const narrow = matchMedia("(max-width: 52rem), (max-height: 32rem)");

/**
 * @param {Stage} stage
 * @param {Tab[]} tabs The turn's comes first.
 */
export function tabbedPanels(stage, tabs) {
  const list = h("div", { class: "tabs", role: "tablist" });
  const panels = tabs.map(({ id, element }) =>
    withScrollCue(h("div", { id: `panel-${id}`, class: "tab-panel", tabindex: 0 }, element)),
  );
  const listed = () => tabs.slice(narrow.matches ? 0 : 1).filter((tab) => tab.offered?.() ?? true);
  const current = () => listed().find(({ id }) => id === stage.tab) ?? listed()[0];

  list.onkeydown = (event) => {
    const all = listed();
    const at = all.indexOf(current());
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % all.length, Home: 0, End: -1 }[
      event.key
    ];
    const chosen = to === undefined ? undefined : all.at(to);
    if (chosen === undefined) return;
    event.preventDefault();
    stage.choose({ tab: chosen.id });
    document.getElementById(`tab-${chosen.id}`)?.focus();
  };

  function draw() {
    update(
      list,
      listed().map((tab) => tabButton(stage, tab, tab === current())),
    );
    tabs.forEach((tab, index) => {
      const alwaysShown = index === 0 && !narrow.matches;
      panels[index].hidden = !alwaysShown && tab !== current();
      panels[index].role = alwaysShown ? "region" : "tabpanel";
      panels[index].ariaLabel = tab.label();
    });
  }
  narrow.addEventListener("change", () => stage.changed());
  stage.onChange(draw);
  const [turn, ...others] = panels;
  return h("div", { class: "side" }, turn, list, others);
}

/**
 * @param {Stage} stage
 * @param {Tab} tab
 * @param {boolean} selected
 */
function tabButton(stage, tab, selected) {
  return h(
    "button",
    {
      id: `tab-${tab.id}`,
      "data-key": tab.id,
      class: !selected && tab.hasNews?.() ? "tab news" : "tab",
      role: "tab",
      "aria-selected": selected,
      "aria-controls": `panel-${tab.id}`,
      tabindex: selected ? 0 : -1,
      onclick: () => stage.choose({ tab: tab.id }),
    },
    icon(tab.icon),
    tab.label(),
  );
}
