/**
 * The entry for an id that a user chose, which may be `__proto__` or `constructor`.
 * @template Entry
 * @param {Record<string, Entry>} entries
 * @param {string | null | undefined} id
 * @returns {Entry | undefined}
 */
export function own(entries, id) {
  return typeof id === "string" && Object.hasOwn(entries, id) ? entries[id] : undefined;
}
