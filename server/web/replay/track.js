// The timeline itself: a slider over the rounds, key moments, bookmarks and undone stretches.

import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { lookOf } from "./moments.js";

/** @import { Replay } from "./replay.js" */

/** The least room, in pixels, between two marks of each sort. */
const GAPS = { round: 46, moment: 9, bookmark: 12, voided: 3 };

/** @param {Replay} replay */
export function track(replay) {
  const { stage, projector, outline } = replay;
  // The marks are a picture. The list of moments is their counterpart for keys and voices.
  const marks = h("div", { class: "track-marks", "aria-hidden": true });
  const slider = h("input", { type: "range", min: 1, step: 1 });
  slider.oninput = () => {
    projector.pause();
    projector.seek(slider.valueAsNumber);
  };
  slider.onpointerdown = () => {
    projector.dragging = true;
  };
  slider.onpointerup = slider.onpointercancel = () => {
    projector.dragging = false;
    if (stage.past !== null || projector.busy) projector.seek(projector.seq);
  };
  slider.onkeydown = (event) => {
    const action = keyAction(replay, event);
    if (action === undefined) return;
    event.preventDefault();
    action();
  };
  const element = h("div", { class: "track" }, marks, slider);
  new ResizeObserver(() => stage.changed()).observe(marks);

  /** @type {unknown[]} */
  let drawnFrom = [];
  stage.onChange(() => {
    if (!replay.isOpen()) return;
    const { seq } = projector;
    const head = stage.live.seq;
    slider.max = String(head);
    slider.valueAsNumber = seq;
    slider.ariaLabel = t("replay.moment");
    const round = t("turn.round", { round: stage.view.turn.round });
    slider.ariaValueText = `${t("replay.position", { seq, head })}, ${round}`;
    element.style.setProperty("--at", String(share(seq, head)));
    const sources = [outline.whole, stage.liveView.bookmarks, head, marks.clientWidth];
    if (sources.every((source, index) => source === drawnFrom[index])) return;
    drawnFrom = sources;
    update(marks, marksOf(replay, marks.clientWidth));
  });
  return element;
}

/**
 * @param {Replay} replay
 * @param {KeyboardEvent} event
 */
function keyAction({ projector, outline, stage }, { key, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return undefined;
  const { seq, playing } = projector;
  const starts = [...outline.whole.rounds, ...outline.nearby.rounds].map((round) => round.seq);
  return {
    ArrowLeft: () => projector.step(-1),
    ArrowRight: () => projector.step(1),
    PageDown: () => projector.seek(Math.max(1, ...starts.filter((start) => start < seq))),
    PageUp: () => projector.seek(Math.min(stage.live.seq, ...starts.filter((one) => one > seq))),
    " ": () => (playing ? projector.pause() : projector.play()),
    Escape: () => projector.backToLive(),
  }[key];
}

/**
 * @param {Replay} replay
 * @param {number} width
 */
function marksOf({ stage, outline }, width) {
  const head = stage.live.seq;
  const { rounds, moments, voided } = outline.whole;
  /**
   * As many as there is room for.
   * @template {{seq: number}} Mark
   * @param {Mark[]} all In order.
   * @param {number} gap
   */
  function spaced(all, gap) {
    let free = 0;
    return all.filter(({ seq }) => {
      const place = share(seq, head) * width;
      if (place < free) return false;
      free = place + gap;
      return true;
    });
  }
  const standing = rounds.filter(({ seq }) => !outline.isVoided(seq));
  const stretches = voided.map(({ first, last }) => ({ seq: first, last }));
  const bookmarks = stage.liveView.bookmarks
    .map(({ at }) => ({ seq: at }))
    .sort((a, b) => a.seq - b.seq);
  return [
    spaced(stretches, GAPS.voided).map(({ seq, last }) =>
      h("span", {
        class: "track-voided",
        "--from": share(seq - 1, head),
        "--to": share(last, head),
      }),
    ),
    spaced(standing, GAPS.round).map(({ seq, round }) =>
      h("span", { class: "track-round", "--from": share(seq, head) }, round),
    ),
    spaced(moments, GAPS.moment).map((moment) =>
      h("span", {
        class: "track-moment",
        "data-tone": lookOf(moment)?.tone,
        "--from": share(moment.seq, head),
      }),
    ),
    spaced(bookmarks, GAPS.bookmark).map(({ seq }) =>
      h("span", { class: "track-bookmark", "--from": share(seq, head) }, icon("bookmark")),
    ),
  ];
}

/**
 * @param {number} seq
 * @param {number} head
 */
function share(seq, head) {
  return head > 1 ? Math.max(0, seq - 1) / (head - 1) : 1;
}
