// Commands on their way to the log. Each keeps its id until the server has answered, through a
// reload too, so that it is neither lost nor doubled.

import { messageOf, toast } from "../kit/dialog.js";
import { Refusal, randomId } from "../kit/socket.js";
import { inTab } from "../kit/storage.js";

/** @import { Socket } from "../kit/socket.js" */
/** @import { Command, Die } from "../kit/types.js" */
/** @typedef {{command: Command, seen?: number, dice: Die[]}} Attempt */
/** @typedef {Attempt & {id: string, sentAt: number}} Unconfirmed */
/** @typedef {Attempt & {next: Omit<Die, "face">}} DieWanted */

export class Outbox {
  /** @type {Unconfirmed[]} */
  unconfirmed = [];
  /** @type {DieWanted | null} A command that waits for a die to be rolled at the real table. */
  dieWanted = null;
  #socket;
  #shelf;
  #changed;

  /**
   * @param {Socket} socket
   * @param {string} owner Tells this table and seat from any other that the tab has shown.
   * @param {() => void} changed
   */
  constructor(socket, owner, changed) {
    this.#socket = socket;
    this.#shelf = `outbox ${owner}`;
    this.#changed = changed;
    /** @type {Unconfirmed[]} */
    const left = JSON.parse(inTab.get(this.#shelf) ?? "[]");
    for (const entry of left) this.#deliver(entry).catch(report);
  }

  /**
   * Resolves once the command is stored or a die is asked for. Throws if it is refused.
   * @param {Command} command
   * @param {number} [seen]
   */
  async send(command, seen) {
    const repeated = this.unconfirmed.some(
      (entry) => JSON.stringify(entry.command) === JSON.stringify(command),
    );
    // Someone who clicks again because nothing seems to happen means it once.
    if (repeated && !("text" in command)) return;
    await this.#attempt({ command, seen, dice: [] });
  }

  /** @param {number} face What the die that was asked for shows. */
  giveDie(face) {
    if (this.dieWanted === null || this.waitingForGame) return;
    const { command, seen, dice, next } = this.dieWanted;
    this.#attempt({ command, seen, dice: [...dice, { ...next, face }] }).catch(report);
  }

  takeBackDie() {
    const last = this.dieWanted?.dice.pop();
    if (this.dieWanted && last) this.dieWanted.next = last;
    this.#changed();
  }

  abandonDice() {
    this.dieWanted = null;
    this.#changed();
  }

  /** Whether a move in the game, or a die, has been sent and not yet answered. */
  get waitingForGame() {
    return this.unconfirmed.some(({ seen, dice }) => seen !== undefined || dice.length > 0);
  }

  /** @param {Attempt} attempt */
  #attempt(attempt) {
    return this.#deliver({ ...attempt, id: randomId(), sentAt: Date.now() });
  }

  /** @param {Unconfirmed} entry */
  async #deliver(entry) {
    const { id, command, seen, dice } = entry;
    const faces = dice.length > 0 ? dice.map((die) => die.face) : undefined;
    this.#keep([...this.unconfirmed, entry]);
    /** @type {DieWanted | null} */
    let wanted = null;
    try {
      await this.#socket.request({ type: "command", id, command, seen, dice: faces });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "need_die")) throw error;
      const { sides = 6, purpose = "", character } = error.reply;
      wanted = { command, seen, dice, next: { sides, purpose, character } };
    } finally {
      if (wanted || faces) this.dieWanted = wanted;
      this.#keep(this.unconfirmed.filter((other) => other !== entry));
    }
  }

  /** @param {Unconfirmed[]} unconfirmed */
  #keep(unconfirmed) {
    this.unconfirmed = unconfirmed;
    inTab.set(this.#shelf, unconfirmed.length > 0 ? JSON.stringify(unconfirmed) : null);
    this.#changed();
  }
}

/** @param {unknown} error A refusal, which the sender should hear of. */
export function report(error) {
  toast(messageOf(error));
}
