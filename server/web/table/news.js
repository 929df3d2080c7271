// What has just happened, outside the feed: over the board, on a phone, and by screen reader.

import { pieceColour } from "../chart/chart.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { tell } from "../story/story.js";
import { dieFace } from "./dice.js";
import { lineElement } from "./lines.js";
import { isRewind, voidedSeqs } from "./voided.js";

/** @import { Commit } from "../kit/types.js" */
/** @import { Line } from "../story/story.js" */
/** @import { Stage } from "./stage.js" */

const LATEST_LINES = 5;
const FLASH_LINES = 3;
const FLASH_DICE = 8;
const FLASH_MS = 4500;
const LATEST_COMMITS = 6;
const ANNOUNCEMENTS_KEPT = 20;

/**
 * Shows each commit's dice over the board for a moment, and its gist if no feed is in sight.
 * @param {Stage} stage
 * @param {() => boolean} toldElsewhere
 */
export function newsFlash(stage, toldElsewhere) {
  const corner = h("div", { class: "flash", "aria-hidden": true });
  let timer = 0;
  stage.live.addEventListener("commit", (event) => {
    const commit = /** @type {CustomEvent<Commit>} */ (event).detail;
    if (isRewind(commit)) corner.replaceChildren();
    if (commit.seq <= stage.live.backlogEnd || stage.past) return;
    const view = stage.liveView;
    const dice = (commit.record.dice?.rolls ?? []).slice(0, FLASH_DICE);
    const lines = toldElsewhere() ? [] : tell(stage.story, commit, view).filter(isNews);
    if (dice.length + lines.length === 0) return;
    const faces = dice.map(({ sides, face, character }) =>
      h("span", { "--piece": character && pieceColour(view, character) }, dieFace(sides, face)),
    );
    const gist = lines
      .slice(-FLASH_LINES)
      .map((line) => lineElement({ ...line, details: [] }, view));
    corner.replaceChildren(
      h("div", { class: "flash-dice" }, faces),
      h("div", { class: "flash-lines" }, gist),
    );
    clearTimeout(timer);
    timer = window.setTimeout(() => corner.replaceChildren(), FLASH_MS);
  });
  return corner;
}

/** @param {Line} line The turn panel already says whose turn it is. */
function isNews({ kind }) {
  return kind !== "turn";
}

/**
 * Fills a phone's turn tab while someone else plays.
 * @param {Stage} stage
 */
export function latestLines(stage) {
  const panel = h("div", { class: "latest" });
  stage.onChange(() => {
    const { story, view } = stage;
    const commits = stage.commits.slice(-LATEST_COMMITS);
    const voided = voidedSeqs(commits);
    const lines = commits.flatMap((commit) =>
      tell(story, commit, view)
        .filter(isNews)
        .map((line) => lineElement(line, view, voided.has(commit.seq))),
    );
    panel.hidden = stage.actor !== null || view.ending !== null || stage.outbox.dieWanted !== null;
    update(panel, lines.slice(-LATEST_LINES));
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
