// The log, the recap and the rolls, as files.

import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { selectField } from "../kit/fields.js";
import { language, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { seatChoices } from "./eyes.js";
import { progressPanel } from "./progress.js";

/** @import { Socket } from "../kit/socket.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Progress } from "./progress.js" */

const URL_LIFE_MS = 60_000;

/** @param {Stage} stage */
export function showDownloads({ live, liveView, isGm }) {
  const progress = progressPanel();
  const everyone = seatChoices(liveView);
  const own = everyone.filter(({ value }) => value === live.seat);
  const shareable = everyone.filter(({ value }) => [live.seat, "spectator"].includes(value));

  /**
   * @param {"recap" | "rolls" | "log"} kind
   * @param {typeof everyone} seats
   * @param {string} usual The seat to start on.
   * @param {(seat: string) => Promise<File | null>} fetchFile
   */
  function offer(kind, seats, usual, fetchFile) {
    const title = t(`replay.file.${kind}`);
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    function onsubmit(event) {
      event.preventDefault();
      const seat = String(new FormData(event.target).get("seat") ?? usual);
      progress.run(t("replay.file.fetching"), async () => {
        const file = await fetchFile(seat);
        if (file === null) return "";
        save(file);
        return t("replay.file.saved", { name: file.name });
      });
    }
    return h(
      "form",
      { class: "download", "aria-label": title, onsubmit },
      h("h3", {}, title),
      h("p", { class: "soft" }, t(`replay.file.${kind}_why`)),
      seats.length > 1 && selectField(t("replay.eyes"), { name: "seat", value: usual }, seats),
      h("button", {}, icon("download"), t("replay.file.get")),
    );
  }
  const reportSeats = isGm ? everyone : shareable;
  const content = h(
    "div",
    { class: "stack" },
    offer("recap", reportSeats, "spectator", (seat) => fetchReport(live.socket, "html", seat)),
    offer("rolls", reportSeats, "spectator", (seat) => fetchReport(live.socket, "csv", seat)),
    offer("log", isGm ? everyone : own, live.seat, (seat) => fetchLog(live.socket, seat, progress)),
    h("p", { class: "notice secret" }, icon("lock"), " ", t("replay.file.secrets")),
    progress.element,
  );
  openDialog(t("replay.downloads"), content, { wide: true });
}

/**
 * @param {Socket} socket
 * @param {"html" | "csv"} format
 * @param {string} seat
 */
async function fetchReport(socket, format, seat) {
  // A spectator's eyes are the default, and a player may name no seat but their own.
  const as = seat === "spectator" ? undefined : seat;
  const reply = await socket.request({ type: "report", format, as, language: language() });
  return new File([reply.text], reply.name, { type: reply.media_type });
}

/**
 * Null if the dialog is closed first.
 * @param {Socket} socket
 * @param {string} as
 * @param {Progress} progress
 */
async function fetchLog(socket, as, progress) {
  let piece = await socket.request({ type: "export", as });
  const { name, end } = piece;
  const pieces = [new Blob([piece.text])];
  while (piece.next !== null) {
    if (!progress.element.isConnected) return null;
    progress.show(t("replay.file.fetching"), piece.next / end);
    piece = await socket.request({ type: "export", as, after: piece.next, end });
    pieces.push(new Blob([piece.text]));
  }
  return new File(pieces, name, { type: "application/octet-stream" });
}

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
