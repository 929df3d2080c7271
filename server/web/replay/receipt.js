// The last hash that this browser saw of a table. It vouches for every record up to that one.

import { ROOT } from "../kit/address.js";
import { Refusal } from "../kit/socket.js";
import { inBrowser } from "../kit/storage.js";
import { report } from "../table/outbox.js";

/** @import { LiveTable } from "../table/live.js" */
/** @typedef {{seq: number, hash: string}} Receipt */

export class Receipts {
  #live;
  #onBroken;
  #shelf;
  /** The live table starts a new list of commits whenever it joins without resuming. */
  #joining;
  #confirmed = false;

  /**
   * @param {LiveTable} live It has joined.
   * @param {() => void} onBroken The log no longer has a record that this browser saw.
   */
  constructor(live, onBroken) {
    this.#live = live;
    this.#onBroken = onBroken;
    this.#shelf = `receipt ${ROOT} ${live.table}`;
    this.#joining = live.commits;
    live.addEventListener("change", () => this.#follow());
    this.#confirm().catch(report);
  }

  /** @returns {Receipt} */
  get latest() {
    return { seq: this.#live.seq, hash: this.#live.hash };
  }

  /** The first receipt that the log stopped honouring. It is evidence, so it stays. */
  get broken() {
    return read(`broken ${this.#shelf}`);
  }

  forgetBroken() {
    inBrowser.set(`broken ${this.#shelf}`, null);
  }

  #follow() {
    if (this.#joining !== this.#live.commits) {
      this.#joining = this.#live.commits;
      this.#confirm().catch(report);
    }
    // Another tab may be further on, and one that is offline may hold a history that is gone.
    if (!this.#confirmed || this.#live.socket.state !== "online") return;
    if (this.#live.seq > (read(this.#shelf)?.seq ?? 0)) {
      inBrowser.set(this.#shelf, JSON.stringify(this.latest));
    }
  }

  /** A new receipt replaces the old only once the log is known to hold the old. */
  async #confirm() {
    this.#confirmed = false;
    const kept = read(this.#shelf);
    if (kept !== null && (await this.#hashAt(kept.seq)) !== kept.hash) {
      if (this.broken === null) inBrowser.set(`broken ${this.#shelf}`, JSON.stringify(kept));
      inBrowser.set(this.#shelf, null);
      this.#onBroken();
    }
    this.#confirmed = true;
    this.#follow();
  }

  /** @param {number} seq */
  async #hashAt(seq) {
    if (seq === this.#live.seq) return this.#live.hash;
    try {
      const [commit] = await this.#live.history(seq - 1, seq);
      return commit?.hash ?? null;
    } catch (error) {
      if (error instanceof Refusal && error.code === "diverged") return null;
      throw error;
    }
  }
}

/**
 * @param {string} name
 * @returns {Receipt | null}
 */
function read(name) {
  return JSON.parse(inBrowser.get(name) ?? "null");
}
