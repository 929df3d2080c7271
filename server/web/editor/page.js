/** The editor's page: a bar, the tools, the chart and a panel. */

/** @import {Atlas} from "../chart/atlas.js" */
/** @import {ScenarioSummary} from "../kit/types.js" */
/** @import {Desk, Tab} from "./desk.js" */

import { seatLink } from "../kit/address.js";
import { messageOf, toast } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { onLanguage, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { withScrollCue } from "../kit/scroll-cue.js";
import { settingsButton } from "../kit/settings.js";
import { randomId } from "../kit/socket.js";
import { createBoard } from "./board.js";
import { boardPanel, choosePicture } from "./board-panel.js";
import { characterPanel } from "./character-panel.js";
import { button, showCurrentValues } from "./controls.js";
import { removeEido } from "./edits.js";
import { download } from "./files.js";
import { fileFindings, findings } from "./findings.js";
import { openSomething } from "./opening.js";
import { scenarioPanel } from "./scenario-panel.js";
import { strokeIcon, toolButtons, toolChoices } from "./toolbar.js";

/** @type {Tab[]} */
const TABS = ["board", "characters", "scenario"];
const UNDO = "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3";
const REDO = "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3";

/** @type {(root: HTMLElement, desk: Desk, bundled: ScenarioSummary[]) => void} */
export function showEditor(root, desk, bundled) {
  const bar = h("header", { class: "editor-bar" });
  const tools = h("div", { class: "editor-tools", role: "group" });
  const choices = h("div", { class: "editor-choices" });
  const surface = h("div", { class: "editor-chart" });
  const tab = withScrollCue(h("div", { class: "editor-tab" }));
  const panel = h("div", { class: "editor-panel" });
  const main = h("main", { class: "editor-main" }, tools, choices, surface, panel);
  root.replaceChildren(h("div", { class: "editor" }, bar, main));
  const { chart, draw } = createBoard(surface, desk);
  const open = () => openSomething(desk, bundled);
  let isOpeningTable = false;

  async function openTable() {
    if (isOpeningTable) return;
    isOpeningTable = true;
    render();
    try {
      const { table, tokens } = await desk.host.create(desk.draft, randomId());
      location.assign(seatLink(table, tokens.gm));
    } catch (error) {
      toast(messageOf(error));
    }
    isOpeningTable = false;
    render();
  }

  function render() {
    draw();
    const atlas = /** @type {Atlas} */ (chart.atlas);
    document.title = `${desk.draft.name} · ${t("editor.title")}`;
    tools.ariaLabel = t("editor.tools");
    update(bar, barContents(desk, { open, openTable, isOpeningTable }));
    update(tools, toolButtons(desk));
    update(choices, toolChoices(desk));
    const isBlank = desk.draft.eidos.length === 0 && !desk.draft.picture;
    if (tab.firstElementChild?.getAttribute("data-key") !== desk.tab) tab.scrollTop = 0;
    update(
      tab,
      h(
        "div",
        { class: "stack", "data-key": desk.tab },
        fileFindings(desk),
        isBlank && desk.tab === "board" && welcome(open, () => choosePicture(desk, atlas)),
        tabContents(desk, atlas),
      ),
    );
    update(
      panel,
      tabs(desk),
      tab,
      findings(desk, (eido) => chart.focus(eido)),
    );
    showCurrentValues(main);
  }

  desk.onChange = render;
  desk.host.onState = render;
  onLanguage(render);
  listenForShortcuts(desk, surface);
  render();
}

/** @type {(desk: Desk, actions: {open: () => void, openTable: () => void, isOpeningTable: boolean}) => HTMLElement[]} */
function barContents(desk, { open, openTable, isOpeningTable }) {
  /** @type {(label: string, d: string, steps: unknown[], onclick: () => void) => HTMLElement} */
  const historyButton = (label, d, steps, onclick) => {
    const state = { "aria-label": label, title: label, "aria-disabled": steps.length === 0 };
    return h("button", { class: "quiet square", ...state, onclick }, strokeIcon(d));
  };
  const back = { class: "button quiet square", href: "./", "aria-label": t("editor.back") };
  const autosave = { class: `editor-autosave ${desk.autosave}`, "data-autosave": desk.autosave };
  const play = { class: "primary", "aria-disabled": isOpeningTable, onclick: openTable };
  return [
    h("a", back, icon("back")),
    h(
      "div",
      { class: "editor-name" },
      h("h1", {}, desk.draft.name || t("editor.untitled")),
      h("p", autosave, desk.autosave === "failed" ? t("editor.not_kept") : t("editor.kept")),
    ),
    historyButton(t("editor.undo"), UNDO, desk.past, () => desk.undo()),
    historyButton(t("editor.redo"), REDO, desk.future, () => desk.redo()),
    settingsButton(),
    h(
      "div",
      { class: "editor-actions" },
      h("button", { onclick: open }, t("editor.open")),
      h("button", { onclick: () => download(desk.draft) }, t("editor.save")),
      h("button", play, icon("play"), t("editor.play")),
    ),
  ];
}

/** @param {Desk} desk */
function tabs(desk) {
  const buttons = TABS.map((tab) => {
    const onclick = () => desk.choose({ tab });
    const attributes = { class: "quiet", "aria-pressed": tab === desk.tab, onclick };
    return h("button", attributes, t(`editor.tab.${tab}`));
  });
  return h("div", { class: "editor-tabs" }, buttons);
}

/** @type {(desk: Desk, atlas: Atlas) => (HTMLElement | undefined)[]} */
function tabContents(desk, atlas) {
  switch (desk.tab) {
    case "board":
      return boardPanel(desk, atlas);
    case "characters":
      return characterPanel(desk);
    case "scenario":
      return scenarioPanel(desk);
  }
}

/** @type {(open: () => void, addPicture: () => void) => HTMLElement} */
function welcome(open, addPicture) {
  return h(
    "section",
    { class: "notice accent stack", "data-key": "welcome" },
    h("h2", {}, t("editor.welcome.title")),
    h("p", {}, t("editor.welcome.how")),
    button(t("editor.welcome.picture"), addPicture, "primary"),
    button(t("editor.welcome.open"), open),
  );
}

/** @type {(desk: Desk, surface: HTMLElement) => void} */
function listenForShortcuts(desk, surface) {
  document.addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.matches("input:not([type=checkbox]), textarea");
    if (isTyping || document.querySelector("dialog") || !(event.ctrlKey || event.metaKey)) return;
    // On a Russian keyboard the key in Z's place gives another letter.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
    if (letter === "Y" || (letter === "Z" && event.shiftKey)) desk.redo();
    else if (letter === "Z") desk.undo();
    else return;
    event.preventDefault();
  });
  surface.addEventListener("keydown", ({ key }) => {
    const eido = desk.eido(desk.selected);
    if (key === "Escape") desk.choose({ selected: null });
    if (key === "Delete" && eido) desk.edit(removeEido(desk.draft, eido.number));
  });
  addEventListener("beforeunload", (event) => {
    // A field hands its text over when it is left.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (desk.autosave === "failed") event.preventDefault();
  });
}
