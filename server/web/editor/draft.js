/**
 * What is being edited. A draft is never changed in place, and an edit copies the fields that it
 * does not know, so undoing is keeping the old one and nothing of a scenario is lost.
 */

/** @import {Box, Terrain} from "../chart/types.js" */

/**
 * @typedef {object} Eido
 * @property {number} number
 * @property {Terrain} terrain
 * @property {number[]} neighbours Listed on both sides.
 * @property {number} x
 * @property {number} y
 * @property {string} [name]
 * @property {string} [region]
 * @property {number[][]} [outline]
 *
 * @typedef {Record<string, unknown>} Fields
 * @typedef {Fields & {id: string, name?: string, kind?: string}} Item
 * @typedef {Fields & {id: string, name?: string, eido?: number | null, home?: number | null,
 *   motion?: string | null, npc?: boolean, feats?: string[], items?: Item[]}} Sheet
 * @typedef {{eido?: number | null, terrain?: Terrain[]}} Coin
 * @typedef {Box & {file: Blob}} Picture
 *
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} description
 * @property {Fields} options
 * @property {Eido[]} eidos
 * @property {Sheet[]} characters
 * @property {Coin[]} coins
 * @property {Picture | null} picture
 */

import { centresOf, linksOf } from "../chart/centres.js";

/** Coordinates are whole, so on a board finer than this nothing fits between two Eidos. */
const LEAST_SPACING = 10;

/** @type {(name: string) => Draft} */
export const blankDraft = (name) => ({
  name,
  description: "",
  options: {},
  eidos: [],
  characters: [],
  coins: [],
  picture: null,
});

/**
 * A scenario as the server read it, with a place and a number of its own for every Eido.
 * @param {Omit<Draft, "picture"> & {picture: Box | null}} scenario
 * @param {Blob | null} file The picture.
 * @returns {Draft}
 */
export function draftOf(scenario, file) {
  const links = linksOf(scenario.eidos);
  const { centres, spacing } = centresOf(scenario.eidos, links);
  const scale = spacing < LEAST_SPACING ? 100 : 1;
  const numbers = distinctNumbers(scenario.eidos);
  const known = new Set(numbers);
  const eidos = scenario.eidos.map((eido, index) => ({
    ...eido,
    number: numbers[index],
    neighbours: rising([
      ...links[index].map((other) => numbers[other]),
      ...(eido.neighbours ?? []).filter((number) => !known.has(number)),
    ]),
    x: Math.round(centres[index].x * scale),
    y: Math.round(centres[index].y * scale),
    outline: eido.outline?.map(([x, y]) => [x * scale, y * scale]),
  }));
  // Left out, the motion follows the terrain when that is painted over.
  const characters = scenario.characters.map((sheet) =>
    sheet.motion === "ground" ? { ...sheet, motion: null } : sheet,
  );
  const box = scenario.picture;
  const picture = box &&
    file && {
      file,
      x: box.x * scale,
      y: box.y * scale,
      width: box.width * scale,
      height: box.height * scale,
    };
  return { ...scenario, eidos, characters, picture };
}

/** @param {Eido[]} eidos */
function distinctNumbers(eidos) {
  const seen = new Set();
  let spare = nextNumber(eidos);
  return eidos.map(({ number }) => {
    const distinct = seen.has(number) ? spare++ : number;
    seen.add(number);
    return distinct;
  });
}

/** @type {(eidos: Eido[]) => number} */
export const nextNumber = (eidos) =>
  eidos.reduce((most, { number }) => Math.max(most, number), 0) + 1;

/** @type {(numbers: number[]) => number[]} */
export const rising = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);

/**
 * The draft as a scenario. `source` is how the picture's bytes are given, if they are at all.
 * @param {Draft} draft
 * @param {{data: string} | {digest: string, media_type: string}} [source]
 */
export function scenarioOf({ picture, ...scenario }, source) {
  if (!picture || !source) return scenario;
  const { x, y, width, height } = picture;
  return { ...scenario, picture: { x, y, width, height, ...source } };
}
