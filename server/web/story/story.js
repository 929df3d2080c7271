// Tells a commit in sentences. What to say is all in `languages/story/`, which the command line
// fills in too: `projections/narration.py` is this file's twin, and a test holds them together.

import { own } from "../kit/lookup.js";
import { Filler, valuesAt } from "./filler.js";
import { namer, rememberArrivals } from "./names.js";

/** @import { Commit, GameEvent, View } from "../kit/types.js" */
/** @import { Gap } from "./filler.js" */

/**
 * @typedef {{kind: string, by?: string[], die?: string, details?: string[],
 *   not_at_opening?: boolean}} Telling
 * @typedef {{cast: string[], events: Record<string, Telling>, gaps: Record<string, Gap>}} Grammar
 * @typedef {{grammar: Grammar, templates: Record<string, string>,
 *   remembered: {characters: Map<string, string>, items: Map<string, string>}}} Story
 * @typedef {{kind: string, text: string, characters: string[], secret: boolean,
 *   details: string[]}} Line
 */

const FOLDER = new URL("../languages/story/", import.meta.url);

/**
 * @param {string} language
 * @returns {Promise<Story>}
 */
export async function loadStory(language) {
  const [grammar, templates] = await Promise.all([fetchFile("grammar"), fetchFile(language)]);
  return { grammar, templates, remembered: { characters: new Map(), items: new Map() } };
}

/**
 * Bookkeeping, and any event that the catalogue does not know, gets no line.
 * @param {Story} story
 * @param {Pick<Commit, "record" | "secrets">} commit
 * @param {View} view Gives the names.
 * @returns {Line[]}
 */
export function tell(story, commit, view) {
  const { grammar, templates } = story;
  for (const { event } of inOrder(commit)) rememberArrivals(story, event);
  const filler = new Filler(grammar.gaps, templates, namer(story, view));
  const untold = [...(commit.record.dice?.rolls ?? [])];
  return inOrder(commit).flatMap(({ event, secret }) => {
    const telling = own(grammar.events, event.type);
    if (!telling || (telling.not_at_opening && commit.record.seq === 1)) return [];
    const index = untold.findIndex(({ purpose }) => purpose === telling.die);
    const subject = index < 0 ? event : { ...event, face: untold.splice(index, 1)[0]?.face };
    const text = filler.phrase(event.type, telling.by, subject);
    if (text === undefined) return [];
    const characters = [...new Set(grammar.cast.flatMap((path) => valuesAt(event, path)))];
    const details = (telling.details ?? []).flatMap((gap) => filler.parts(gap, subject));
    return [{ kind: telling.kind, text, characters, secret, details }];
  });
}

/**
 * @param {Story} story
 * @param {unknown} clue As in `view.clues[i].clue`.
 */
export function tellClue({ grammar, templates }, clue) {
  return new Filler(grammar.gaps, templates, (_, id) => String(id)).fill("{clue}", { clue });
}

/**
 * A few words for what a die is for.
 * @param {Story} story
 * @param {string | undefined} purpose
 */
export function tellPurpose({ templates }, purpose = "") {
  return own(templates, `purpose.${purpose}`) ?? purpose;
}

/**
 * The secrets go where the first hidden event stands: plain http has no SHA-256 to match them by.
 * @param {Pick<Commit, "record" | "secrets">} commit
 * @returns {{event: GameEvent, secret: boolean}[]}
 */
function inOrder({ record, secrets = [] }) {
  const open = record.events.map((event) => ({ event, secret: false }));
  const hidden = secrets.map(({ event }) => ({ event, secret: true }));
  const first = record.events.findIndex(({ type }) => type === "Hidden");
  return open.toSpliced(first < 0 ? open.length : first, 0, ...hidden);
}

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(`${name}.json`, FOLDER));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}
