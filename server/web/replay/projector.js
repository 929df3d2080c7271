// Puts moments of the past on the stage: seeking, stepping and playing.

import { toast } from "../kit/dialog.js";
import { t } from "../kit/i18n.js";
import { report } from "../table/outbox.js";
import { isRewind } from "../table/voided.js";
import { linesPassing, narrows } from "./filter.js";
import { Reel } from "./reel.js";
import { trailOf } from "./trail.js";
import { whereItHappened } from "./whereabouts.js";

/** @import { Commit } from "../kit/types.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Filter } from "./filter.js" */
/** @typedef {{from: number, steps: number}} Errand Go to `from`, then so many steps either way. */

export const SPEEDS = [0.5, 1, 2, 4, 8];
const STEP_MS = 1200;
/** How many records one step looks through for one that passes the filter. */
const SEARCH = 3000;
/** A whole feed is too slow to draw for each moment that a drag passes over. */
const TOLD_IN_PASSING = 6;
const PLAIN_REACH = { before: 1, after: 0 };
const FILTERED_REACH = { before: 4, after: 1 };

export class Projector {
  /** @type {string | null} Another seat, through whose eyes the GM looks. */
  eyes = null;
  /** @type {Filter} */
  filter = { character: "", kind: "" };
  /** Whether the board shows the trail of the filter's character. */
  trail = true;
  speed = 1;
  playing = false;
  /** Whether the timeline is being held, so that what is shown will soon be passed. */
  dragging = false;
  /** @type {Commit | null} The record of the moment that is shown. */
  commit = null;
  /** @type {Commit[]} The records on either side of it that have been read and pass the filter. */
  matches = [];
  #stage;
  #reel;
  /** @type {Errand | null} The latest wish. Those that it overtook are never fetched. */
  #errand = null;
  #working = false;
  #timer = 0;
  #playbacks = 0;
  /** @type {WeakMap<Commit, boolean>} */
  #verdicts = new WeakMap();

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#reel = new Reel(stage.live, null);
  }

  /** The record that is shown, or is about to be. */
  get seq() {
    return this.#errand?.from ?? this.#stage.past?.seq ?? this.#stage.live.seq;
  }

  get busy() {
    return this.#errand !== null;
  }

  /** @param {number} seq */
  seek(seq) {
    this.#go({ from: Math.max(1, Math.min(seq, this.#stage.live.seq)), steps: 0 });
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.pause();
    this.#go({ from: this.seq, steps: (this.#errand?.steps ?? 0) + direction });
  }

  /** From the end, it starts again. */
  play() {
    this.playing = true;
    this.#playbacks += 1;
    if (this.seq >= this.#stage.live.seq) this.seek(1);
    else this.#go({ from: this.seq, steps: 1 });
  }

  pause() {
    this.playing = false;
    clearTimeout(this.#timer);
    this.#stage.changed();
  }

  /** @param {Partial<Pick<Projector, "eyes" | "filter" | "trail">>} choices */
  choose(choices) {
    Object.assign(this, choices);
    if ("eyes" in choices) this.#reel = new Reel(this.#stage.live, this.eyes);
    this.#verdicts = new WeakMap();
    this.seek(this.seq);
  }

  backToLive() {
    this.pause();
    this.dragging = false;
    this.#errand = null;
    this.commit = null;
    this.matches = [];
    this.filter = { character: "", kind: "" };
    this.#verdicts = new WeakMap();
    this.eyes = null;
    this.#reel = new Reel(this.#stage.live, null);
    this.#stage.show(null);
  }

  /** @param {Errand} errand */
  async #go(errand) {
    clearTimeout(this.#timer);
    this.#errand = errand;
    this.#stage.changed();
    if (this.#working) return;
    this.#working = true;
    try {
      while (this.#errand !== null) await this.#run(this.#errand);
      if (this.playing) this.#playOn();
    } catch (error) {
      this.backToLive();
      report(error);
    } finally {
      this.#working = false;
    }
  }

  #playOn() {
    if (this.seq >= this.#stage.live.seq) {
      this.pause();
      return;
    }
    const next = () => this.#go({ from: this.seq, steps: 1 });
    this.#timer = window.setTimeout(next, STEP_MS / this.speed);
  }

  /** @param {Errand} errand */
  async #run(errand) {
    const reel = this.#reel;
    const seq = await this.#destination(errand);
    const view = await reel.view(seq);
    const near = await reel.around(seq, narrows(this.filter) ? FILTERED_REACH : PLAIN_REACH);
    const { character } = this.filter;
    const trailStart = character !== "" && this.trail && (await reel.view(near[0].seq));
    // A moment that was overtaken is still shown, so that the board keeps up with a drag.
    if (reel !== this.#reel) return;
    if (this.#errand === errand) this.#errand = null;
    const soFar = near.filter((commit) => commit.seq <= seq);
    this.commit = soFar.at(-1) ?? null;
    this.matches = narrows(this.filter) ? near.filter((commit) => this.#passes(commit)) : [];
    // The feed needs the rewinds, to strike out what they undid.
    const told = soFar.filter((commit) => this.#passes(commit) || isRewind(commit));
    this.#stage.show({
      seq,
      view,
      commits: this.busy || this.dragging ? told.slice(-TOLD_IN_PASSING) : told,
      marks: trailStart ? { trail: trailOf(trailStart, soFar, character) } : {},
      animate: errand.steps !== 0,
      where: this.commit ? whereItHappened(this.#stage.story, this.commit, view) : [],
      playback: this.playing ? this.#playbacks : undefined,
    });
  }

  /** @param {Errand} errand */
  async #destination(errand) {
    const direction = Math.sign(errand.steps);
    let found = errand.from;
    let left = Math.abs(errand.steps);
    for (let seq = found + direction; left > 0 && this.#errand === errand; seq += direction) {
      if (seq < 1 || seq > this.#stage.live.seq) {
        if (narrows(this.filter) && found === errand.from) toast(t("replay.no_more"));
        this.pause();
        break;
      }
      if (!narrows(this.filter) || this.#passes(await this.#reel.commit(seq))) {
        found = seq;
        left -= 1;
      } else if (Math.abs(seq - found) >= SEARCH) {
        toast(t("replay.none_near"));
        this.pause();
        return seq;
      }
    }
    return found;
  }

  /** @param {Commit} commit */
  #passes(commit) {
    if (!narrows(this.filter)) return true;
    const verdict =
      this.#verdicts.get(commit) ?? linesPassing(this.filter, this.#stage, commit).length > 0;
    this.#verdicts.set(commit, verdict);
    return verdict;
  }
}
