// The rounds, key moments and undone stretches of a table, kept up to date while they are in sight.

import { report } from "../table/outbox.js";

/** @import { LiveTable } from "../table/live.js" */
/** @import { Timeline } from "./types.js" */

/** @type {Timeline} */
const EMPTY = { head: 0, rounds: [], moments: [], voided: [], complete: true };
const MOST_KEPT = 4000;
const STRETCH = 500;
const REST_MS = 200;

export class Outline {
  /** The whole table's. The server thins a long one out. */
  whole = EMPTY;
  /** @type {{name: string, timeline: Timeline} | null} A stretch in full, where `whole` is thin. */
  #stretch = null;
  /** @type {string | null} */
  #eyes = null;
  #live;
  #changed;
  #asking = false;

  /**
   * @param {LiveTable} live
   * @param {() => void} changed
   */
  constructor(live, changed) {
    this.#live = live;
    this.#changed = changed;
  }

  /** All that there is around the record that it last followed. */
  get nearby() {
    return this.whole.complete ? this.whole : (this.#stretch?.timeline ?? EMPTY);
  }

  /** @param {number} seq */
  isVoided(seq) {
    return this.whole.voided.some(({ first, last }) => first <= seq && seq <= last);
  }

  forget() {
    this.whole = { ...EMPTY };
    this.#stretch = null;
  }

  /**
   * Asks for whatever is missing, one request at a time. Call it again after each change.
   * @param {number} seq
   * @param {string | null} eyes
   */
  follow(seq, eyes) {
    if (eyes !== this.#eyes) this.forget();
    this.#eyes = eyes;
    if (this.#asking) return;
    const middle = Math.floor(seq / STRETCH) * STRETCH;
    const end = Math.min(this.#live.seq, middle + 2 * STRETCH);
    const name = `${middle} ${end}`;
    const known = this.whole;
    if (known.head < this.#live.seq) {
      const long = Math.max(known.rounds.length, known.moments.length) > MOST_KEPT;
      const kept = long ? EMPTY : known;
      this.#ask({ after: kept.head }, (added) => {
        this.whole = joined(kept, added);
      });
    } else if (!known.complete && this.#stretch?.name !== name) {
      this.#ask({ after: Math.max(0, middle - STRETCH), end }, (timeline) => {
        this.#stretch = { name, timeline };
      });
    }
  }

  /**
   * @param {{after: number, end?: number}} records
   * @param {(timeline: Timeline) => void} keep
   */
  async #ask(records, keep) {
    const known = this.whole;
    this.#asking = true;
    try {
      const as = this.#eyes ?? undefined;
      const timeline = await this.#live.socket.request({ type: "timeline", as, ...records });
      if (this.whole === known) keep(timeline);
      this.#changed();
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      this.#changed();
    } catch (error) {
      report(error);
    } finally {
      this.#asking = false;
    }
  }
}

/**
 * @param {Timeline} earlier
 * @param {Timeline} later
 * @returns {Timeline}
 */
function joined(earlier, later) {
  return {
    head: later.head,
    rounds: [...earlier.rounds, ...later.rounds],
    moments: [...earlier.moments, ...later.moments],
    voided: later.voided,
    complete: earlier.complete && later.complete,
  };
}
