import { own } from "../kit/lookup.js";
import { voidedSeqs } from "../table/voided.js";

/** @import { Commit, GameEvent, View } from "../kit/types.js" */

/**
 * The Eidos that a character has passed through, the oldest first, less what was rewound.
 * @param {View} start The view after the first of the commits.
 * @param {readonly Commit[]} commits
 * @param {string} character
 */
export function trailOf(start, commits, character) {
  const voided = voidedSeqs(commits);
  const eidos = commits
    .filter(({ seq }) => !voided.has(seq))
    .flatMap((commit) => [
      ...commit.record.events.flatMap((event) => passedIn(event, character)),
      own((commit === commits[0] ? start : commit.changes).characters ?? {}, character)?.eido,
    ])
    .filter((eido) => typeof eido === "number");
  return eidos.filter((eido, index) => eido !== eidos[index - 1]);
}

/**
 * One record can carry someone through several Eidos, of which its changes show only the last.
 * @param {GameEvent} event
 * @param {string} character
 * @returns {(number | undefined)[]}
 */
function passedIn(event, character) {
  const traveller = event.type === "Rescued" ? event.target : event.character;
  if (traveller !== character) return [];
  return [event.origin, ...(event.path ?? []), event.destination];
}
