// A table's past through one seat's eyes, fetched a page at a time and never held whole.

import { applyChanges } from "../table/changes.js";

/** @import { Commit, View } from "../kit/types.js" */
/** @import { LiveTable } from "../table/live.js" */
/** @typedef {{commits: Commit[], firstView: View | null}} Page */

export const PAGE = 200;
const PAGES_KEPT = 16;
/** At most 40 requests a second, which leaves most of a connection's 100 for play. */
const REQUEST_GAP_MS = 25;

export class Reel {
  #live;
  #eyes;
  /** @type {Map<number, Page>} By number, the least recently used first. */
  #pages = new Map();
  #askedAt = 0;

  /**
   * One caller at a time may wait on a reel.
   * @param {LiveTable} live
   * @param {string | null} eyes Another seat to look as.
   */
  constructor(live, eyes) {
    this.#live = live;
    this.#eyes = eyes ?? undefined;
  }

  /** @param {number} seq */
  async commit(seq) {
    const number = pageOf(seq);
    const { commits } = await this.#page(number, seq);
    return commits[seq - firstOf(number)];
  }

  /**
   * The commits of a record's page and of the pages on either side, in order.
   * @param {number} seq
   * @param {{before: number, after: number}} pages
   */
  async around(seq, { before, after }) {
    const head = this.#live.seq;
    const last = Math.min(pageOf(seq) + after, pageOf(head));
    /** @type {Commit[]} */
    const commits = [];
    for (let number = Math.max(0, pageOf(seq) - before); number <= last; number++) {
      const page = await this.#page(number, Math.min(head, firstOf(number + 1) - 1));
      commits.push(...page.commits);
    }
    return commits;
  }

  /**
   * The view after a record.
   * @param {number} seq
   * @returns {Promise<View>}
   */
  async view(seq) {
    const number = pageOf(seq);
    const first = firstOf(number);
    const page = await this.#page(number, seq);
    if (page.firstView === null) {
      await this.#pace();
      const reply = await this.#live.socket.request({ type: "view", at: first, as: this.#eyes });
      page.firstView = reply.view;
    }
    let view = page.firstView;
    for (const { changes } of page.commits.slice(1, seq - first + 1)) {
      view = applyChanges(view, changes);
    }
    // A table has one board for good, and the chart draws it again if it is another object.
    return { ...view, board: (this.#live.view ?? view).board };
  }

  /**
   * @param {number} number
   * @param {number} needed The last record that it must hold.
   */
  async #page(number, needed) {
    const page = this.#pages.get(number) ?? { commits: [], firstView: null };
    this.#pages.delete(number);
    this.#pages.set(number, page);
    for (const stale of [...this.#pages.keys()].slice(0, -PAGES_KEPT)) this.#pages.delete(stale);
    const { commits } = page;
    while (firstOf(number) + commits.length <= needed) {
      await this.#pace();
      const reply = await this.#live.socket.request({
        type: "history",
        after: firstOf(number) + commits.length - 1,
        limit: PAGE - commits.length,
        as: this.#eyes,
      });
      if (reply.commits.length === 0) break;
      commits.push(...reply.commits);
    }
    return page;
  }

  async #pace() {
    const wait = this.#askedAt + REQUEST_GAP_MS - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    this.#askedAt = performance.now();
  }
}

/** @param {number} seq */
function pageOf(seq) {
  return Math.floor((seq - 1) / PAGE);
}

/** @param {number} page */
function firstOf(page) {
  return page * PAGE + 1;
}
