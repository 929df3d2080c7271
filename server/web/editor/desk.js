/** The editor's state: the draft and its history, what is in hand, and the server's verdict. */

/** @import {Terrain} from "../chart/types.js" */
/** @import {Finding, Replies} from "../kit/types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Host} from "./host.js" */
/** @typedef {"select" | "add" | "link" | "paint" | "number" | "character" | "home" | "coin" | "erase"} ToolName */
/** @typedef {"board" | "characters" | "scenario"} Tab */
/** @typedef {Omit<Replies["check"], "picture">} Verdict */

import { messageOf } from "../kit/dialog.js";
import { keepDraft } from "./autosave.js";
import { scenarioOf } from "./draft.js";

const MOST_UNDOS = 200;
const CHECK_DELAY_MS = 200;

export class Desk {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** @type {ToolName} */
  tool = "select";
  /** @type {Tab} */
  tab = "board";
  /** @type {Terrain} */
  terrain = "land";
  /** @type {number | null} The selected Eido's number. */
  selected = null;
  /** The index of the character in hand. Past the last, it is a new one. */
  character = 0;
  nextNumber = 1;
  showsWinds = true;
  /** @type {Verdict} */
  verdict = { scenario: null, problems: [], notices: [], winds: [] };
  /** @type {Draft | null} The draft that the verdict is about. */
  checked = null;
  /** @type {Finding[]} What was wrong with the file that was opened last. */
  fileFindings = [];
  /** @type {"keeping" | "kept" | "failed"} */
  autosave = "kept";
  /** Goes up when another board is opened, which the chart then shows whole. */
  openings = 0;
  onChange = () => {};
  #checkTimer = 0;
  #isChecking = false;

  /**
   * @param {Draft} draft
   * @param {Host} host
   */
  constructor(draft, host) {
    this.draft = draft;
    this.host = host;
    if (draft.eidos.length === 0) this.tool = "add";
    this.#check();
  }

  /** @param {number | null} number */
  eido(number) {
    return this.draft.eidos.find((eido) => eido.number === number);
  }

  /** @param {Partial<Pick<Desk, "tool" | "tab" | "terrain" | "selected" | "character" | "nextNumber" | "showsWinds" | "fileFindings">>} choice */
  choose(choice) {
    Object.assign(this, choice);
    this.onChange();
  }

  /** @param {Draft} draft */
  edit(draft) {
    this.past = [...this.past.slice(1 - MOST_UNDOS), this.draft];
    this.future = [];
    this.#become(draft);
  }

  /**
   * Opening is an edit too, so it can be undone.
   * @type {(draft: Draft, fileFindings?: Finding[]) => void}
   */
  open(draft, fileFindings = []) {
    const tool = draft.eidos.length > 0 ? "select" : "add";
    Object.assign(this, { tool, fileFindings, selected: null, character: 0 });
    this.openings++;
    this.edit(draft);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @type {(from: Draft[], to: Draft[]) => void} */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    if (Math.abs(draft.eidos.length - this.draft.eidos.length) > 1) this.openings++;
    this.#become(draft);
  }

  /** @param {Draft} draft */
  #become(draft) {
    this.draft = draft;
    this.#keep(draft);
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_DELAY_MS);
    this.onChange();
  }

  /** @param {Draft} draft */
  async #keep(draft) {
    this.autosave = "keeping";
    const outcome = await keepDraft(draft).then(
      () => /** @type {const} */ ("kept"),
      () => /** @type {const} */ ("failed"),
    );
    if (draft !== this.draft) return;
    this.autosave = outcome;
    this.onChange();
  }

  /** One check at a time, so that edits made while the server is away do not pile up. */
  async #check() {
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (this.checked !== this.draft) {
      const { draft } = this;
      this.verdict = await this.host.check(scenarioOf(draft)).catch((error) => ({
        scenario: null,
        problems: [{ place: "", message: messageOf(error) }],
        notices: [],
        winds: [],
      }));
      this.checked = draft;
    }
    this.#isChecking = false;
    this.onChange();
  }
}
