// Where on the board a record took place.

import { own } from "../kit/lookup.js";
import { tell } from "../story/story.js";
import { isHeading } from "./filter.js";

/** @import { Commit, View } from "../kit/types.js" */
/** @import { Story } from "../story/story.js" */

/**
 * The Eidos of those whom the record tells of, or else of the character in play.
 * @param {Story} story
 * @param {Commit} commit
 * @param {View} view As it stood after the record.
 */
export function whereItHappened(story, commit, view) {
  /** @param {string | null} id */
  const placeOf = (id) => own(view.characters, id)?.eido ?? [];
  const eidos = tell(story, commit, view)
    .filter((line) => !isHeading(line))
    .flatMap(({ characters }) => characters.flatMap(placeOf));
  return eidos.length > 0 ? eidos : [view.turn.character].flatMap(placeOf);
}
