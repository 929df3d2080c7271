// Who and what is in a view: names, and who plays whom.

import { pieceColour, pieceLetters } from "../chart/chart.js";
import { h } from "../kit/dom.js";
import { listOf, t } from "../kit/i18n.js";
import { own } from "../kit/lookup.js";

/** @import { Board, Eido, View } from "../kit/types.js" */
/** @typedef {{text: string, tone: string}} Status */

/** @type {WeakMap<Board, Map<number, Eido>>} */
const eidoIndexes = new WeakMap();

/**
 * @param {View} view
 * @param {string} id
 */
export function nameOf(view, id) {
  return own(view.sheets, id)?.name || view.reserves.find((sheet) => sheet.id === id)?.name || id;
}

/**
 * @param {View} view
 * @param {readonly string[]} ids
 */
export function namesOf(view, ids) {
  return listOf(ids.map((id) => nameOf(view, id)));
}

/**
 * @param {View} view
 * @param {number} number
 */
export function eidoOf({ board }, number) {
  const index = eidoIndexes.get(board) ?? new Map(board.eidos.map((eido) => [eido.number, eido]));
  eidoIndexes.set(board, index);
  return index.get(number);
}

/**
 * @param {View} view
 * @param {number} number
 */
export function placeOf(view, number) {
  const name = eidoOf(view, number)?.name;
  return name ? `${name}\u00a0(${number})` : t("eido", { number });
}

/**
 * @param {{name: string, coin: boolean}} item
 * @param {string} id
 */
export function itemName(item, id) {
  return item.coin ? t("coin") : item.name || id;
}

/**
 * @param {View} view
 * @param {string} id
 */
export function avatar(view, id) {
  const attributes = { class: "avatar", "aria-hidden": true, "--piece": pieceColour(view, id) };
  return h("span", attributes, pieceLetters(view, id));
}

/**
 * The ids of the seats that have a character. One that no seat has is the GM's.
 * @param {View} view
 * @param {string} id
 */
export function seatsOf(view, id) {
  const seats = Object.entries(view.seats).filter(([, seat]) => seat.characters.includes(id));
  return seats.length > 0 ? seats.map(([seatId]) => seatId) : ["gm"];
}

/**
 * @param {View} view
 * @param {string} seat
 */
export function charactersOf(view, seat) {
  return view.order.filter((id) => seatsOf(view, id).includes(seat));
}

/**
 * @param {View} view
 * @param {string} id
 */
export function botPlays(view, id) {
  return seatsOf(view, id).some((seat) => own(view.seats, seat)?.bot);
}

/**
 * All that is out of the ordinary about a character, the most pressing first.
 * @param {View} view
 * @param {string} id
 * @returns {Status[]}
 */
export function statusesOf(view, id) {
  const character = own(view.characters, id);
  if (character === undefined) return [];
  const { conditions, motion, pinned_by, grappling, away } = character;
  if (conditions.includes("dead")) return [{ text: t("condition.dead"), tone: "danger" }];
  const victims = grappling.filter((other) => own(view.characters, other)?.pinned_by === id);
  const held = grappling.filter((other) => other !== pinned_by && !victims.includes(other));
  const statuses = [
    pinned_by !== null && {
      text: t("status.pinned_by", { name: nameOf(view, pinned_by) }),
      tone: "danger",
    },
    ...conditions.map((condition) => ({ text: t(`condition.${condition}`), tone: "danger" })),
    victims.length > 0 && {
      text: t("status.pinning", { names: namesOf(view, victims) }),
      tone: "gold",
    },
    held.length > 0 && { text: t("status.holding", { names: namesOf(view, held) }), tone: "gold" },
    motion !== "ground" && { text: t(`motion.${motion}`), tone: "accent" },
    away && { text: t("status.away"), tone: "" },
  ];
  return statuses.filter((status) => status !== false);
}

/**
 * @param {View} view
 * @param {string} id
 */
export function statusBadges(view, id) {
  return statusesOf(view, id).map(({ text, tone }) => h("span", { class: `badge ${tone}` }, text));
}
