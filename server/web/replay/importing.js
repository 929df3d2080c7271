// The host brings a table in from a GM's export.

import { showInvitations } from "../host/opening.js";
import { base64Of } from "../kit/base64.js";
import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { inputField } from "../kit/fields.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { randomId, Socket } from "../kit/socket.js";
import { progressPanel } from "./progress.js";

/** @import { Host } from "../host/page.js" */
/** @import { Progress } from "./progress.js" */

/** In base64, this stays under the limit on a request. */
const PIECE_BYTES = 256 * 1024;
const ATTEMPTS = 3;

/**
 * @param {Host} host
 * @param {() => void} refresh
 */
export function showImport(host, refresh) {
  const progress = progressPanel();
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    const file = /** @type {File} */ (new FormData(event.target).get("file"));
    progress.run(t("replay.import.sending"), async () => {
      const table = await importFile(host.key, file, progress);
      if (table === null) return "";
      refresh();
      await showInvitations(host, table, t("replay.import.done"));
      dialog.close();
      return "";
    });
  }
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("p", {}, t("replay.import.why")),
    inputField(t("replay.import.file"), { name: "file", type: "file", required: true }),
    progress.element,
    h(
      "div",
      { class: "row dialog-foot" },
      h("button", { class: "primary" }, icon("upload"), t("replay.import.action")),
    ),
  );
  const dialog = openDialog(t("replay.import"), form);
}

/**
 * The new table's id, or null if the dialog is closed before the file has gone.
 * An upload is lost with its connection, so after a drop it starts again.
 * @param {string} key
 * @param {File} file
 * @param {Progress} progress
 */
async function importFile(key, file, progress) {
  const id = randomId();
  let dropped = false;
  const socket = new Socket({
    onState(state) {
      dropped ||= state === "offline";
    },
  });
  try {
    for (let attempt = 1; ; attempt++) {
      dropped = false;
      try {
        await upload({ socket, key }, file, progress);
        if (!progress.element.isConnected) return null;
        progress.show(t("replay.import.checking"));
        return (await socket.request({ type: "import", id, key })).table;
      } catch (error) {
        if (!dropped || attempt === ATTEMPTS) throw error;
      }
    }
  } finally {
    socket.close();
  }
}

/**
 * @param {Host} host
 * @param {File} file
 * @param {Progress} progress
 */
async function upload({ socket, key }, file, progress) {
  let offset = 0;
  do {
    const data = await base64Of(file.slice(offset, offset + PIECE_BYTES));
    if (!progress.element.isConnected) return;
    offset = (await socket.request({ type: "upload", key, offset, data })).size;
    progress.show(t("replay.import.sending"), offset / (file.size || 1));
  } while (offset < file.size);
}
