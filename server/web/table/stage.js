// What the page shows. That is the live table, unless a moment of the past is put in its place.
// Panels read only this, and are drawn again whenever `changed` is called.

import { Refusal } from "../kit/socket.js";
import { botPlays, charactersOf } from "./cast.js";
import { Outbox, report } from "./outbox.js";

/** @import { Marks } from "../chart/types.js" */
/** @import { Actions, Command, Commit, View } from "../kit/types.js" */
/** @import { Story } from "../story/story.js" */
/** @import { LiveTable } from "./live.js" */

/**
 * @typedef {object} Moment
 * @property {number} seq
 * @property {View} view
 * @property {readonly Commit[]} commits What the feed tells, up to `seq`.
 * @property {string} [character] Whose actions to show. By default, nobody's.
 * @property {Marks} [marks] Further marks for the board.
 * @property {boolean} [animate] Whether pieces glide here from the moment before.
 * @property {readonly number[]} [where] The Eidos in which it happened.
 * @property {number} [playback] The same for all the moments that one press of Play shows.
 */
/** @typedef {{prompt: string, pick: (eido: number) => void, fromList: () => void}} Picking */

export class Stage {
  /** @type {Moment | null} */
  past = null;
  /** @type {Actions | null} The latest answer. `actions` says whether it still applies. */
  #answer = null;
  #question = "";
  #asking = false;
  /** @type {string | null} Someone else's character, whose turn the GM is taking. */
  standingInFor = null;
  /** @type {string | null} The character that the sheet shows. */
  selected = null;
  /** @type {string | null | undefined} The coin whose clues shade the board. Unset: the latest. */
  shadedCoin = undefined;
  /** @type {Picking | null} The board is waiting for an Eido to be chosen. */
  picking = null;
  tab = "turn";
  /** @type {(() => void)[]} */
  #panels = [];
  #drawPending = false;

  /**
   * @param {LiveTable} live It has joined.
   * @param {Story} story
   */
  constructor(live, story) {
    this.live = live;
    this.story = story;
    this.outbox = new Outbox(live.socket, `${live.table} ${live.seat}`, () => this.changed());
    live.addEventListener("change", () => this.changed());
  }

  get view() {
    return this.past?.view ?? this.liveView;
  }

  get liveView() {
    return /** @type {View} */ (this.live.view);
  }

  get commits() {
    return this.past?.commits ?? this.live.commits;
  }

  get isGm() {
    return this.live.role === "gm";
  }

  /** The characters that this seat plays. */
  get mine() {
    return charactersOf(this.view, this.live.seat);
  }

  /** Whether the live table is waiting for this seat. */
  get turnIsMine() {
    const view = this.liveView;
    const { character } = view.turn;
    if (view.paused || view.ending || character === null) return false;
    return charactersOf(view, this.live.seat).includes(character) && !botPlays(view, character);
  }

  /** The character whose turn this seat can take now, if any. */
  get actor() {
    const { turn, paused, ending } = this.view;
    if (this.past || paused || ending) return null;
    return this.turnIsMine || this.standingInFor === turn.character ? turn.character : null;
  }

  /** What `actions` last said of the character in play. It may be a moment behind: see `ready`. */
  get actions() {
    const fits = this.#answer?.character === this.#subject();
    return fits && (!this.past || this.#answer?.seq === this.past.seq) ? this.#answer : null;
  }

  /** Whether an offer can be sent now. */
  get ready() {
    const current = (this.actions?.seq ?? -1) >= this.live.changedAt;
    return this.actor !== null && current && !this.outbox.waitingForGame;
  }

  /** @param {Moment | null} moment Null goes back to live. */
  show(moment) {
    this.past = moment;
    this.picking = null;
    this.changed();
  }

  /**
   * @param {Partial<Pick<Stage, "tab" | "selected" | "shadedCoin" | "picking" | "standingInFor">>} choices
   */
  choose(choices) {
    Object.assign(this, choices);
    this.changed();
  }

  /**
   * Makes a move that only makes sense in the game as it is shown.
   * @param {Command} command
   */
  play(command) {
    if (!this.outbox.waitingForGame) this.outbox.send(command, this.live.seq).catch(report);
  }

  /**
   * Sends a command that holds whatever has happened meanwhile.
   * @param {Command} command
   */
  send(command) {
    this.outbox.send(command).catch(report);
  }

  /** @param {() => void} draw Called soon, and after every change. */
  onChange(draw) {
    this.#panels.push(draw);
    this.changed();
  }

  changed() {
    if (this.#drawPending) return;
    this.#drawPending = true;
    // Not an animation frame: a hidden tab gets none, and its title must still give the cue.
    setTimeout(() => {
      this.#drawPending = false;
      if (this.standingInFor !== this.liveView.turn.character) this.standingInFor = null;
      this.#askForActions();
      for (const draw of this.#panels) draw();
    });
  }

  /** Whose actions to know: the actor's, or for the forecast those of anyone who must drift. */
  #subject() {
    if (this.past) return this.past.character ?? null;
    const { character, must_drift } = this.view.turn;
    // A bot has rolled before anyone could read its forecast.
    const drifting = must_drift && character !== null && !botPlays(this.view, character);
    return this.actor ?? (drifting && !this.view.ending ? character : null);
  }

  async #askForActions() {
    const character = this.#subject();
    const at = this.past?.seq;
    const question = JSON.stringify([character, at, this.live.hash]);
    if (this.#asking || question === this.#question) return;
    this.#question = question;
    if (character === null) {
      this.#answer = null;
      return;
    }
    this.#asking = true;
    try {
      this.#answer = await this.live.socket.request({ type: "actions", character, at });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#answer = null;
      if (character === this.actor) report(error);
    } finally {
      this.#asking = false;
      this.changed();
    }
  }
}
