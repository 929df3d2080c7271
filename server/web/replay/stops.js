// The list of places to jump to: key moments, or with a filter the records that pass it.

import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { withScrollCue } from "../kit/scroll-cue.js";
import { isTalk } from "../table/lines.js";
import { linesPassing, narrows } from "./filter.js";
import { lookOf, momentLabel } from "./moments.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { Replay } from "./replay.js" */
/**
 * @typedef {object} Stop
 * @property {number} seq
 * @property {string} kind
 * @property {() => string} label Worked out only for those that are shown.
 * @property {IconName} [symbol]
 * @property {string} [tone]
 * @property {boolean} [secret]
 * @property {() => boolean} [isAllTalk]
 */

/** How many are listed on each side of the moment that is shown. */
const EACH_WAY = 40;

/** @param {Replay} replay */
export function stopList(replay) {
  const { stage, projector, outline } = replay;
  const list = withScrollCue(h("ol", { class: "stops" }));
  let followed = "";
  stage.onChange(() => {
    if (stage.tab !== "replay") {
      followed = "";
      return;
    }
    if ((projector.busy || projector.dragging) && list.children.length > 0) return;
    const filtered = narrows(projector.filter);
    const all = filtered ? matches(replay) : keyStops(replay);
    const current = all.findLastIndex(({ seq }) => seq <= projector.seq);
    const shown = all.slice(Math.max(0, current - EACH_WAY), current + EACH_WAY + 1);
    const reading = filtered ? projector.busy : outline.nearby.head === 0;
    const none = reading ? t("replay.reading") : filtered && t("replay.none_here");
    list.ariaLabel = t(filtered ? "replay.matches" : "replay.moments");
    update(
      list,
      shown.map((stop) => stopItem(replay, stop, stop === all[current])),
      all.length === 0 && h("li", { class: "soft stops-none" }, none),
    );
    const place = `${all[current]?.seq} ${all.length}`;
    const item = list.querySelector("[aria-current=true]");
    if (place !== followed && item) requestAnimationFrame(() => bringIntoSight(list, item));
    followed = place;
  });
  return list;
}

/**
 * Unlike `scrollIntoView`, it leaves the panel around the list where it is.
 * @param {HTMLElement} list
 * @param {Element} item
 */
function bringIntoSight(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/**
 * @param {Replay} replay
 * @returns {Stop[]}
 */
function keyStops({ stage, outline }) {
  const view = stage.liveView;
  const { rounds, moments } = outline.nearby;
  /** @type {Stop[]} */
  const stops = [];
  for (const moment of moments) {
    const look = lookOf(moment);
    if (look) stops.push({ ...moment, ...look, label: () => momentLabel(view, moment) });
  }
  for (const { seq, round } of rounds) {
    stops.push({ seq, kind: "round", label: () => t("turn.round", { round }) });
  }
  for (const { at, text } of view.bookmarks) {
    stops.push({ seq: at, kind: "bookmark", symbol: "bookmark", label: () => text });
  }
  return stops.sort((a, b) => a.seq - b.seq);
}

/**
 * @param {Replay} replay
 * @returns {Stop[]}
 */
function matches({ stage, projector }) {
  return projector.matches.map((commit) => ({
    seq: commit.seq,
    kind: "match",
    label: () =>
      linesPassing(projector.filter, stage, commit)
        .map(({ text, secret }) => (secret ? `${t("feed.secret")}: ${text}` : text))
        .join(" "),
    isAllTalk: () => linesPassing(projector.filter, stage, commit).every(isTalk),
  }));
}

/**
 * @param {Replay} replay
 * @param {Stop} stop
 * @param {boolean} current
 */
function stopItem({ projector, outline }, stop, current) {
  const { seq, kind, label, symbol, tone, secret, isAllTalk } = stop;
  const undone =
    outline.isVoided(seq) && !["bookmark", "narration", "note"].includes(kind) && !isAllTalk?.();
  function onclick() {
    projector.pause();
    projector.seek(seq);
  }
  const button = h(
    "button",
    { class: "stop", "data-kind": kind, "data-tone": tone, "aria-current": current, onclick },
    symbol && icon(symbol),
    h("span", { class: "grow" }, label()),
    secret && h("span", { class: "badge secret" }, icon("lock"), t("feed.secret")),
    undone && h("span", { class: "badge" }, t("feed.undone")),
    h("span", { class: "stop-seq" }, seq),
  );
  return h("li", { "data-key": `${seq} ${kind}` }, button);
}
