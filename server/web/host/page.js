// The host's page: the stored tables, and the scenarios to open a new one on.

import { hostKey, setHostKey } from "../kit/address.js";
import { messageOf, toast } from "../kit/dialog.js";
import { h, singleClick, update } from "../kit/dom.js";
import { loadMessages, onLanguage, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { settingsButton } from "../kit/settings.js";
import { Refusal, Socket } from "../kit/socket.js";
import { splash } from "../kit/splash.js";
import { forkAsHost } from "../replay/fork.js";
import { showImport } from "../replay/importing.js";
import { keyForm } from "./key.js";
import { scenarioCard, tableRow } from "./listings.js";
import {
  openTable,
  openWithPhysicalDice,
  playAlone,
  showInvitations,
  takeGmSeat,
} from "./opening.js";

/** @import { ScenarioSummary, TableSummary } from "../kit/types.js" */
/** @typedef {{socket: Socket, key: string}} Host */

/** @param {HTMLElement} root */
export async function showHostPage(root) {
  await loadMessages("replay");
  const key = hostKey();
  if (key === null) askForKey(root, false);
  else showLobby(root, key);
}

/**
 * @param {HTMLElement} root
 * @param {boolean} wrong
 */
function askForKey(root, wrong) {
  const draw = () => update(root, keyForm(wrong, accept));
  const stopListening = onLanguage(draw);
  /** @param {string} key */
  function accept(key) {
    stopListening();
    setHostKey(key);
    showLobby(root, key);
  }
  draw();
}

/**
 * @param {HTMLElement} root
 * @param {string} key
 */
function showLobby(root, key) {
  /** @type {{tables: TableSummary[], scenarios: ScenarioSummary[]} | null} */
  let listed = null;
  let busy = false;
  const socket = new Socket({ onState: (state) => (state === "online" ? refresh() : draw()) });
  const host = { socket, key };
  const stopListening = onLanguage(draw);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  draw();

  async function refresh() {
    try {
      const [{ tables }, { scenarios }] = await Promise.all([
        socket.request({ type: "tables", key }),
        socket.request({ type: "scenarios", key }),
      ]);
      listed = { tables, scenarios };
      draw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!["unauthorized", "invalid"].includes(error.code)) return toast(error.message);
      stopListening();
      socket.close();
      setHostKey(null);
      askForKey(root, true);
    }
  }

  /**
   * One task at a time, so that an impatient second click opens no second table.
   * @param {() => Promise<unknown>} task
   */
  function button(task) {
    const onclick = singleClick(async () => {
      if (busy) return;
      busy = true;
      draw();
      await task().catch((error) => toast(messageOf(error)));
      busy = false;
      draw();
      refresh();
    });
    return { onclick, "aria-disabled": busy };
  }

  function draw() {
    const offline = socket.state === "offline";
    if (listed === null) {
      update(
        root,
        splash("Errante", h("p", {}, t(offline ? "link.unreachable" : "link.connecting"))),
      );
      return;
    }
    const { tables, scenarios } = listed;
    const rows = tables.map((summary) =>
      tableRow(summary, {
        resume: button(() => takeGmSeat(host, summary.table)),
        fork: button(() => forkAsHost(host, summary, refresh)),
        invite: button(() => showInvitations(host, summary.table, summary.name)),
      }),
    );
    const cards = scenarios.map((summary) =>
      scenarioCard(summary, {
        open: button(() => openTable(host, summary)),
        physical: button(() => openWithPhysicalDice(host, summary)),
        alone: button(() => playAlone(host, summary.scenario)),
      }),
    );
    const first = scenarios.find(({ goal }) => goal === "together") ?? scenarios[0];
    const tools = [
      h("button", { onclick: () => showImport(host, refresh) }, icon("upload"), t("replay.import")),
      h("a", { class: "button", href: "editor.html" }, icon("map"), t("host.editor")),
    ];
    update(
      root,
      hero(first && button(() => playAlone(host, first.scenario))),
      h(
        "main",
        { class: "lobby" },
        offline && h("p", { class: "notice danger", role: "status" }, t("link.unreachable")),
        rows.length > 0 && section("tables", t("host.tables"), null, rows),
        section("scenarios", t("host.new"), h("div", { class: "row" }, tools), cards),
      ),
    );
  }
}

/** @param {import("../kit/dom.js").Attributes | undefined} tryAlone */
function hero(tryAlone) {
  return h(
    "header",
    { class: "hero" },
    h(
      "div",
      { class: "hero-text" },
      h("h1", {}, "Errante"),
      h("p", {}, t("host.tagline")),
      tryAlone && h("button", { class: "hero-play", ...tryAlone }, icon("play"), t("host.try")),
      settingsButton(),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} title
 * @param {HTMLElement | null} tools
 * @param {HTMLElement[]} items
 */
function section(name, title, tools, items) {
  return h(
    "section",
    { "data-key": name, class: "stack" },
    h("div", { class: "row" }, h("h2", {}, title), tools),
    h("ul", { class: `host-${name}` }, items),
  );
}
