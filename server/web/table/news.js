// What has just happened, for those who cannot see the feed: on a phone, or by screen reader.

import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { tell } from "../story/story.js";
import { lineElement } from "./lines.js";

/** @import { Commit } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

const LATEST_LINES = 3;
const LATEST_COMMITS = 6;
const ANNOUNCEMENTS_KEPT = 20;

/** @param {Stage} stage */
export function latestLines(stage) {
  const panel = h("div", { class: "latest" });
  stage.onChange(() => {
    const { story, view } = stage;
    const lines = stage.commits
      .slice(-LATEST_COMMITS)
      .flatMap((commit) => tell(story, commit, view))
      .filter(({ kind }) => kind !== "turn" && kind !== "round");
    update(
      panel,
      lines.slice(-LATEST_LINES).map((line) => lineElement(line, view)),
    );
  });
  return panel;
}

/**
 * Reads out each commit as it arrives, whichever tab is open, and never the history before it.
 * @param {Stage} stage
 */
export function announcer(stage) {
  const log = h("div", { class: "visually-hidden", role: "log" });
  stage.live.addEventListener("commit", (event) => {
    const commit = /** @type {CustomEvent<Commit>} */ (event).detail;
    if (commit.seq <= stage.live.backlogEnd - ANNOUNCEMENTS_KEPT) return;
    const sentences = tell(stage.story, commit, stage.liveView).map(({ text, secret }) =>
      secret ? `${t("feed.secret")}: ${text}` : text,
    );
    const turnCame = commit.record.events.some(({ type }) => type === "TurnStarted");
    if (turnCame && stage.turnIsMine) sentences.push(t("cue.your_turn"));
    log.append(h("p", {}, sentences.join(" ")));
    if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild?.remove();
  });
  return log;
}
