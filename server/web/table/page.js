// The table, as one seat sees it.

import { hostKey, ROOT } from "../kit/address.js";
import { h, update } from "../kit/dom.js";
import { language, loadMessages, onLanguage, t } from "../kit/i18n.js";
import { splash } from "../kit/splash.js";
import { tokenToJoin } from "../replay/moment-link.js";
import { mountReplay } from "../replay/replay.js";
import { loadStory } from "../story/story.js";
import { topBar } from "./bar.js";
import { boardPanel } from "./board.js";
import { cluesPanel } from "./clues.js";
import { connectionBanner } from "./connection.js";
import { giveTurnCues } from "./cue.js";
import { feedPanel } from "./feed.js";
import { gmPanel } from "./gm/panel.js";
import { LiveTable } from "./live.js";
import { announcer, latestLines, newsFlash } from "./news.js";
import { report } from "./outbox.js";
import { partyPanel } from "./party.js";
import { sheetPanel } from "./sheet.js";
import { Stage } from "./stage.js";
import { tabbedPanels } from "./tabs.js";
import { turnPanel } from "./turn.js";

/** @import { Tab } from "./tabs.js" */

/**
 * @param {HTMLElement} root
 * @param {string} table
 * @param {string} token
 */
export async function showTablePage(root, table, token) {
  const [story] = await Promise.all([loadStory(language()), loadMessages("chart", "replay")]);
  const live = new LiveTable(table, await tokenToJoin(root, table, token));
  let seated = false;
  function draw() {
    if (live.shutOut) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      const home = hostKey() !== null && h("a", { class: "button", href: ROOT }, t("shut.home"));
      root.replaceChildren(
        splash(t("shut.title"), h("p", { role: "alert" }, live.shutOut()), home),
      );
    } else if (live.view === null) {
      const offline = live.socket.state === "offline";
      const status = t(offline ? "link.unreachable" : "link.connecting");
      update(root, splash("Errante", h("p", { role: "status" }, status)));
    } else if (!seated) {
      seated = true;
      root.replaceChildren(layOut(new Stage(live, story)));
    }
  }
  live.addEventListener("change", draw);
  draw();
}

/** @param {Stage} stage */
function layOut(stage) {
  const slots = {
    bar: h("div", { class: "bar-slot" }),
    underBoard: h("div"),
    gm: h("div", { class: "stack" }),
  };
  /** @param {string} id */
  function showCharacter(id) {
    stage.choose({ selected: id, tab: stage.tab === "gm" ? "gm" : "sheet" });
  }
  const turn = turnPanel(stage);
  const feed = feedPanel(stage);
  const latest = latestLines(stage);
  /** @type {Tab[]} */
  const tabs = [
    {
      id: "turn",
      icon: "die",
      label: () => t("tab.turn"),
      element: h("div", { class: "turn-tab" }, turn, latest),
      hasNews: () => stage.turnIsMine || stage.liveView.ending !== null,
    },
    { id: "story", icon: "speech", label: () => t("tab.story"), ...feed },
    { id: "sheet", icon: "quill", label: () => t("tab.sheet"), element: sheetPanel(stage) },
    {
      id: "clues",
      icon: "search",
      label: () => t("tab.clues"),
      element: cluesPanel(stage),
      offered: () => stage.view.coins.length > 0,
    },
    mountReplay(stage, slots),
  ];
  if (stage.isGm) {
    tabs.push({
      id: "gm",
      icon: "crown",
      label: () => t("tab.gm"),
      element: gmPanel(stage, slots.gm),
    });
  }

  giveTurnCues(stage);
  onLanguage(() => {
    loadStory(language()).then((story) => {
      stage.story = story;
      stage.changed();
    }, report);
  });
  const board = boardPanel(stage, showCharacter);
  const toldElsewhere = () => [feed.element, latest].some((told) => told.offsetParent !== null);
  board.append(newsFlash(stage, toldElsewhere), connectionBanner(stage));
  const bar = topBar(stage, slots.bar);
  bar.prepend(skipLink(stage, turn));
  return h(
    "div",
    { class: "table" },
    bar,
    h(
      "main",
      {},
      h("div", { class: "play" }, partyPanel(stage, showCharacter), board, slots.underBoard),
      tabbedPanels(stage, tabs),
      announcer(stage),
    ),
  );
}

/**
 * The keyboard's short way past the board.
 * @param {Stage} stage
 * @param {HTMLElement} turn
 */
function skipLink(stage, turn) {
  function onclick() {
    if (turn.offsetParent === null) stage.choose({ tab: "turn" });
    setTimeout(() => turn.focus());
  }
  const button = h("button", { class: "skip-link", onclick });
  stage.onChange(() => update(button, t("bar.skip")));
  return button;
}
