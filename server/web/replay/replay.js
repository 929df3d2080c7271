// Replay and audit at a table: its tab, the timeline under the board, and the GM's undo buttons.

import { toast } from "../kit/dialog.js";
import { t } from "../kit/i18n.js";
import { rememberSeat, takeLinkedMoment } from "./moment-link.js";
import { Outline } from "./outline.js";
import { replayPanel } from "./panel.js";
import { Projector } from "./projector.js";
import { Receipts } from "./receipt.js";
import { mountUndoButtons } from "./rewind.js";
import { mountTransport } from "./transport.js";

/** @import { Stage } from "../table/stage.js" */
/** @import { Tab } from "../table/tabs.js" */
/**
 * @typedef {object} Replay
 * @property {Stage} stage
 * @property {Projector} projector
 * @property {Outline} outline
 * @property {Receipts} receipts
 * @property {() => boolean} isOpen Whether the timeline is in sight.
 */

/**
 * @param {Stage} stage
 * @param {{underBoard: HTMLElement, gm: HTMLElement}} slots
 * @returns {Tab}
 */
export function mountReplay(stage, slots) {
  const { live } = stage;
  const projector = new Projector(stage);
  const outline = new Outline(live, () => stage.changed());
  const receipts = new Receipts(live, () => {
    live.historyChanged = true;
    stage.changed();
  });
  const isOpen = () => stage.tab === "replay" || stage.past !== null || projector.busy;
  const replay = { stage, projector, outline, receipts, isOpen };

  let known = live.commits;
  stage.onChange(() => {
    // The live table starts a new list when the log is no longer the one that it knew.
    if (known !== live.commits) {
      known = live.commits;
      projector.backToLive();
      outline.forget();
    }
    if (isOpen()) outline.follow(projector.seq, projector.eyes);
  });
  mountTransport(replay, slots.underBoard);
  if (stage.isGm) mountUndoButtons(replay, slots.gm);

  rememberSeat(live.table);
  followLink(replay);
  addEventListener("hashchange", () => followLink(replay));
  return {
    id: "replay",
    icon: "history",
    label: () => t("replay.tab"),
    element: replayPanel(replay),
    hasNews: () => receipts.broken !== null,
  };
}

/** @param {Replay} replay */
function followLink({ stage, projector }) {
  const seq = takeLinkedMoment(stage.live.table);
  if (seq === null) return;
  if (seq > stage.live.seq) return toast(t("replay.link.no_record", { seq }));
  stage.choose({ tab: "replay" });
  projector.pause();
  projector.seek(seq);
}
