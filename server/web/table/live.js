// One seat's knowledge of a table, kept up to date across drops, sleeps and restarts.

import { t } from "../kit/i18n.js";
import { Refusal, Socket } from "../kit/socket.js";
import { applyChanges } from "./changes.js";

/** @import { Ask } from "../kit/socket.js" */
/** @import { Commit, Push, Replies, Role, View } from "../kit/types.js" */

const LINK_REVOKED = 4001;
const TABLE_DELETED = 4004;
const PAGE_OF_HISTORY = 150;

/**
 * Dispatches `change` whenever anything here changes, and before it `commit` (with the commit as
 * its `detail`) for each record that arrives.
 */
export class LiveTable extends EventTarget {
  /** @type {View | null} Null until the first join. */
  view = null;
  seat = "";
  /** @type {Role} */
  role = "spectator";
  /** The last record seen, and its hash. */
  seq = 0;
  hash = "";
  /** The last record that changed the view. */
  changedAt = 0;
  /** Records up to this one were stored while this page was away. */
  backlogEnd = 0;
  /** @type {Commit[]} The latest commits, in order and without a gap. */
  commits = [];
  /** @type {Set<string>} */
  connectedSeats = new Set();
  /** The log no longer holds a record that this page saw. */
  historyChanged = false;
  /** @type {(() => string) | null} Why this seat is lost for good. */
  shutOut = null;
  #token;
  #loadingEarlier = false;

  /**
   * @param {string} table
   * @param {string} token
   */
  constructor(table, token) {
    super();
    this.table = table;
    this.#token = token;
    this.socket = new Socket({
      greet: (ask) => this.#takeSeat(ask),
      onPush: (push) => this.#receive(push),
      onState: () => this.#changed(),
      onClose: (code) => {
        if (code === LINK_REVOKED) this.#shut(() => t("shut.revoked"));
        if (code === TABLE_DELETED) this.#shut(() => t("shut.deleted"));
      },
    });
  }

  /** Fetches a page of the commits that come before `commits`. */
  async loadEarlier() {
    if (this.#loadingEarlier) return;
    this.#loadingEarlier = true;
    try {
      const known = this.commits;
      const end = (known[0]?.seq ?? this.seq + 1) - 1;
      const earlier = await this.history(Math.max(0, end - PAGE_OF_HISTORY), end);
      known.unshift(...earlier);
      this.#changed();
    } finally {
      this.#loadingEarlier = false;
    }
  }

  /**
   * The commits after one record, up to and including another.
   * @param {number} after
   * @param {number} end
   */
  async history(after, end) {
    /** @type {Commit[]} */
    const commits = [];
    while (after + commits.length < end) {
      const from = after + commits.length;
      const page = await this.socket.request({ type: "history", after: from, limit: end - from });
      if (page.commits.length === 0) break;
      commits.push(...page.commits);
    }
    return commits;
  }

  /** @param {Ask} ask */
  async #takeSeat(ask) {
    const join = /** @type {const} */ ({
      type: "join",
      table: this.table,
      token: this.#token,
      presence: true,
    });
    try {
      if (this.view !== null && (await this.#resume(ask, join))) return;
      this.#startFrom(await ask(join));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#shut(() => (error.code === "unauthorized" ? t("shut.unknown") : error.message));
    }
  }

  /**
   * @param {Ask} ask
   * @param {{type: "join"}} join
   * @returns {Promise<boolean>} False if the log is no longer the one that this page knew.
   */
  async #resume(ask, join) {
    try {
      this.backlogEnd = (await ask({ ...join, after: this.seq, hash: this.hash })).head;
      return true;
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "diverged")) throw error;
      this.historyChanged = true;
      return false;
    }
  }

  /** @param {Replies["join"]} joined */
  #startFrom({ view, seat, role, seq, hash }) {
    Object.assign(this, { view, seat, role, seq, hash, changedAt: seq, backlogEnd: seq });
    this.commits = [];
    this.#loadingEarlier = false;
    this.#changed();
    this.loadEarlier();
  }

  /** @param {Push} push */
  #receive(push) {
    if (push.type === "presence") this.connectedSeats = new Set(push.seats);
    if (push.type === "commit") this.#advance(push);
    this.#changed();
  }

  /** @param {Commit} commit */
  #advance(commit) {
    if (this.view === null || commit.seq !== this.seq + 1) {
      this.socket.reconnect();
      return;
    }
    this.view = applyChanges(this.view, commit.changes);
    this.seq = commit.seq;
    this.hash = commit.hash;
    if (Object.keys(commit.changes).length > 0) this.changedAt = commit.seq;
    this.commits.push(commit);
    this.dispatchEvent(new CustomEvent("commit", { detail: commit }));
  }

  /** @param {() => string} why */
  #shut(why) {
    this.shutOut = why;
    this.socket.close();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
