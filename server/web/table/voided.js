/** @import { Commit } from "../kit/types.js" */

/**
 * The seqs of the commits whose part in the game a later rewind has undone.
 * @param {readonly Commit[]} commits
 */
export function voidedSeqs(commits) {
  /** @type {Set<number>} */
  const voided = new Set();
  let standsUpTo = Number.POSITIVE_INFINITY;
  for (const { seq, record } of commits.toReversed()) {
    if (seq > standsUpTo) voided.add(seq);
    else standsUpTo = record.events.find(({ type }) => type === "Rewound")?.to ?? standsUpTo;
  }
  return voided;
}

/** @param {Commit} commit */
export function isRewind({ record }) {
  return record.events.some(({ type }) => type === "Rewound");
}
