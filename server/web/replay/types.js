// The replies that replay and audit use.

/**
 * @typedef {{seq: number, round: number}} RoundStart
 * @typedef {{seq: number, kind: string, character: string | null, target: string | null,
 *   secret: boolean}} KeyMoment
 * @typedef {{first: number, last: number, by: number}} Voided
 * @typedef {{head: number, rounds: RoundStart[], moments: KeyMoment[], voided: Voided[],
 *   complete: boolean}} Timeline
 */

/**
 * @typedef {{seq: number, kind: string, character: string | null}} SeenSecret
 * @typedef {{to: number, commands: number, dice: number, restored: number, seen: SeenSecret[],
 *   seen_count: number, removed: string[], to_reserve: string[]}} Preview
 */

/**
 * @typedef {object} Verdict
 * @property {number} count
 * @property {{seq: number | null, kind: string, cause: string} | null} problem
 * @property {number | null} receipt
 * @property {{verified: number, overruled: number, voided: number, rewinds: number,
 *   rekeyed: number}} records
 * @property {{verified: number, physical: number, secret: number, voided: number}} dice
 * @property {{verified: number, lacking: number}} secrets
 * @property {{reason: string, records: number, first: number[]}[]} unchecked
 */

/**
 * @typedef {object} AuditReplies
 * @property {Timeline} timeline
 * @property {{head: number, undo: Preview | null, restart_turn: Preview | null,
 *   chosen: Preview | null}} rewind_preview
 * @property {{table: string, tokens: {gm: string}}} fork
 * @property {{text: string, name: string, end: number, next: number | null}} export
 * @property {{table: string}} import
 * @property {{verdict: Verdict}} verify
 * @property {{text: string, name: string, media_type: string}} report
 */

export {};
