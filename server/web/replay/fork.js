// A new table that starts from a moment of this one.

import { showInvitations } from "../host/opening.js";
import { seatLink } from "../kit/address.js";
import { openDialog, openForm } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { inputField, selectField } from "../kit/fields.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { randomId, Socket } from "../kit/socket.js";

/** @import { Host } from "../host/page.js" */
/** @import { TableSummary } from "../kit/types.js" */
/** @import { Stage } from "../table/stage.js" */

/**
 * @param {Stage} stage
 * @param {number} at
 */
export function forkAsGm({ live }, at) {
  const id = randomId();
  async function submit() {
    const { table, tokens } = await live.socket.request({ type: "fork", id, at });
    const sit = { class: "button primary", href: seatLink(table, tokens.gm), target: "_blank" };
    const content = h(
      "div",
      { class: "stack" },
      h("p", {}, t("replay.fork.next")),
      h("div", { class: "row dialog-foot" }, h("a", sit, t("host.sit"), icon("next"))),
    );
    openDialog(t("replay.fork.ready"), content);
  }
  const fields = h("p", {}, t("replay.fork.why"));
  openForm({
    title: t("replay.fork.title", { seq: at }),
    fields,
    action: t("replay.fork"),
    submit,
  });
}

/**
 * @param {Host} host
 * @param {TableSummary} summary
 * @param {() => void} refresh
 */
export async function forkAsHost(host, { table, name }, refresh) {
  const { head, stops } = await stopsOf(host, table);
  const range = { name: "at", type: "number", min: 1, max: head, value: head, required: true };
  const record = inputField(t("replay.fork.record", { head }), range);
  const chooser = {
    value: head,
    onchange(/** @type {{target: HTMLSelectElement}} */ { target }) {
      const input = /** @type {HTMLInputElement} */ (record.querySelector("input"));
      input.value = target.value;
    },
  };
  const attempt = randomId();
  openForm({
    title: t("replay.fork.of", { name }),
    action: t("replay.fork"),
    fields: [
      h("p", {}, t("replay.fork.why")),
      selectField(t("replay.fork.from"), chooser, stops),
      record,
    ],
    async submit(data) {
      const at = Number(data.get("at"));
      const request = { id: `${attempt}-${at}`, key: host.key, table, at };
      const made = await host.socket.request({ type: "fork", ...request });
      refresh();
      await showInvitations(host, made.table, name);
    },
  });
}

/**
 * The moments worth naming, the latest first. It takes the GM's seat for a moment to read them.
 * @param {Host} host
 * @param {string} table
 */
async function stopsOf({ socket, key }, table) {
  const { seats } = await socket.request({ type: "links", key, table });
  const token = seats.find(({ role }) => role === "gm")?.token;
  const gm = new Socket();
  try {
    const { view } = await gm.request({ type: "join", table, token });
    const { head, rounds } = await gm.request({ type: "timeline" });
    const stops = [
      ...view.bookmarks.map(({ at, text }) => ({ value: at, label: text })),
      ...rounds.map(({ seq, round }) => ({ value: seq, label: t("replay.fork.round", { round }) })),
    ]
      .filter(({ value }) => value < head)
      .sort((a, b) => b.value - a.value);
    return { head, stops: [{ value: head, label: t("replay.fork.now") }, ...stops] };
  } finally {
    gm.close();
  }
}
