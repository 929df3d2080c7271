// Which records a replay stops at.

import { own } from "../kit/lookup.js";
import { tell } from "../story/story.js";

/** @import { Commit, View } from "../kit/types.js" */
/** @import { Line, Story } from "../story/story.js" */
/** @typedef {{character: string, kind: string}} Filter An empty part lets everything through. */

/** @type {Record<string, readonly string[]>} The kinds of line under each kind on offer. */
const LINE_KINDS = {
  move: ["move"],
  wind: ["wind"],
  sea: ["sea"],
  fight: ["fight", "check"],
  harm: ["harm"],
  hunt: ["hunt"],
  item: ["item"],
  dice: ["roll", "check"],
  talk: ["chat", "say", "narration", "note"],
  gm: ["gm"],
};
export const KINDS = Object.keys(LINE_KINDS);

/** @param {Filter} filter */
export function narrows({ character, kind }) {
  return character !== "" || kind !== "";
}

/**
 * The lines of a commit that pass a filter.
 * @param {Filter} filter
 * @param {{story: Story, view: View}} telling
 * @param {Commit} commit
 * @returns {Line[]}
 */
export function linesPassing({ character, kind }, { story, view }, commit) {
  const lines = tell(story, commit, view).filter(
    (line) => character === "" || (line.characters.includes(character) && !isHeading(line)),
  );
  if (kind === "") return lines;
  // Most dice are told as what came of them, such as a gust or a blow.
  if (kind === "dice" && commit.record.dice) return lines.filter((line) => !isHeading(line));
  return lines.filter((line) => own(LINE_KINDS, kind)?.includes(line.kind));
}

/** @param {Line} line */
export function isHeading({ kind }) {
  return kind === "turn";
}
