// What the story calls a character, an Eido, an item or a seat.

import { own } from "../kit/lookup.js";

/** @import { Board, GameEvent, View } from "../kit/types.js" */
/** @import { Namer } from "./filler.js" */
/** @import { Story } from "./story.js" */

const COIN_PREFIX = "coin#";

/** @type {WeakMap<Board, Map<number, string | undefined>>} */
const placeNames = new WeakMap();

/**
 * @param {Story} story
 * @param {View} view
 * @returns {Namer}
 */
export function namer({ templates, remembered }, view) {
  /**
   * @param {string} key
   * @param {Record<string, string | number>} [values]
   */
  const say = (key, values = {}) =>
    (own(templates, key) ?? key).replace(/\{(\w+)\}/g, (_, gap) => String(own(values, gap)));

  // What has left the game is no longer in the view, and keeps the name that it last had.
  for (const [id, { name }] of Object.entries(view.sheets)) remembered.characters.set(id, name);
  for (const { id, name } of view.reserves) remembered.characters.set(id, name);

  return (named, id) => {
    switch (named) {
      case "character":
        return remembered.characters.get(id) || id;
      case "place": {
        const name = placeName(view.board, id);
        return name ? say("place.named", { name, number: id }) : say("place", { number: id });
      }
      case "item":
        if (id.startsWith(COIN_PREFIX)) {
          return say("item.coin", { number: id.slice(COIN_PREFIX.length) });
        }
        remembered.items.set(id, itemName(view, id) ?? remembered.items.get(id) ?? id);
        return say("item", { name: remembered.items.get(id) || id });
      case "seat": {
        const seat = own(view.seats, id);
        if (seat?.bot) return say("seat.bot", { name: seat.name });
        return seat?.name || (seat && own(templates, `seat.${seat.role}`)) || id;
      }
    }
  };
}

/**
 * A page loaded after a character has left knows its name only from the event that brought it in.
 * @param {Story} story
 * @param {GameEvent} event
 */
export function rememberArrivals({ remembered }, event) {
  const sheets = event.scenario?.characters ?? (event.sheet ? [event.sheet] : []);
  for (const { id, name } of sheets) remembered.characters.set(id, name);
}

/**
 * @param {Board} board
 * @param {number} number
 */
function placeName(board, number) {
  const names = placeNames.get(board) ?? new Map(board.eidos.map((one) => [one.number, one.name]));
  placeNames.set(board, names);
  return names.get(number);
}

/**
 * @param {View} view
 * @param {string} id
 */
function itemName({ characters, lying }, id) {
  const carried = Object.values(characters).flatMap(({ items }) => own(items, id) ?? []);
  return (carried[0] ?? lying.find((item) => item.id === id))?.name;
}
