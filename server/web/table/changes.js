/** @import { Changes, Character, View } from "../kit/types.js" */

/**
 * The view after a commit. What did not change stays the same object.
 * @param {View} view
 * @param {Changes} changes
 * @returns {View}
 */
export function applyChanges(view, { characters: changed, ...rest }) {
  if (changed === undefined) return { ...view, ...rest };
  /** @type {Map<string, Character>} */
  const characters = new Map(Object.entries(view.characters));
  for (const [id, character] of Object.entries(changed)) {
    if (character === null) characters.delete(id);
    else characters.set(id, character);
  }
  return { ...view, ...rest, characters: Object.fromEntries(characters) };
}
