/** Each is dark enough to carry white letters. */
const PLAYER_COLOURS = [
  "#b8322a",
  "#1c5fb0",
  "#8a3fa8",
  "#1d7541",
  "#b0530a",
  "#b52a72",
  "#0c727d",
  "#6b6410",
];
const NPC_COLOURS = ["#41464f", "#5c4033", "#3b4a3f", "#4d3d56"];

/**
 * The colour of a character's piece, the same for every seat.
 * @param {{sheets: Record<string, {npc: boolean}>}} view
 * @param {string} id
 */
export function pieceColour(view, id) {
  const npc = view.sheets[id]?.npc ?? true;
  const peers = Object.keys(view.sheets).filter((other) => view.sheets[other].npc === npc);
  const colours = npc ? NPC_COLOURS : PLAYER_COLOURS;
  return colours[Math.max(0, peers.indexOf(id)) % colours.length];
}

/**
 * The letters on a character's piece: its initial, or two letters where initials are shared.
 * @param {{sheets: Record<string, {name: string}>}} view
 * @param {string} id
 */
export function pieceLetters(view, id) {
  /** @param {string} whose */
  const lettersOf = (whose) => [...(view.sheets[whose]?.name.trim() || whose)];
  /** @param {string} whose */
  const initialOf = (whose) => lettersOf(whose)[0].toUpperCase();
  const initial = initialOf(id);
  const shared = Object.keys(view.sheets).some(
    (other) => other !== id && initialOf(other) === initial,
  );
  if (!shared) return initial;
  const letters = lettersOf(id);
  const lastWord = letters.lastIndexOf(" ") + 1;
  return initial + (letters[lastWord || 1] ?? "");
}
