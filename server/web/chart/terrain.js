/** Each terrain's pattern, so that none is told by its colour alone. */

/** @import {Point, Terrain} from "./types.js" */

import { circle, icon, pair, path, svg } from "./svg.js";

/** @type {readonly Terrain[]} */
export const TERRAINS = ["land", "cliff", "gorse", "sea", "reef"];

/**
 * A sign that starts with a relative move, and the side of the tile that holds two of it.
 * @type {Record<Terrain, {tile: number, sign: string}>}
 */
const PATTERNS = {
  land: { tile: 26, sign: "m-2 0h.1m3.5 1.5h.1m-.8-4h.1" },
  cliff: { tile: 24, sign: "m-5.5 3.5l5-8 5.5 8m-5.3-6.5l-.2 5m2-2.5l0 3" },
  gorse: { tile: 24, sign: "m0 4v-8m0 8l-3.5-6.5m3.5 6.5l3.5-6.5m-3.5 6.5l-5-2.5m5 2.5l5-2.5" },
  sea: { tile: 40, sign: "m-7.5 0q2.5 3 5 0q2.5 3 5 0q2.5 3 5 0" },
  reef: { tile: 22, sign: "m-3.5 0h7m-3.5-3.5v7m-3-6.5h.1m6 0h.1m0 6h.1m-6.2 0h.1" },
};

/**
 * @param {Terrain} terrain
 * @param {string} id
 * @param {Point} anchor A point that moves with the board, so that the pattern does too.
 * @param {number} scale
 */
export function terrainPattern(terrain, id, anchor, scale) {
  const { tile, sign } = PATTERNS[terrain];
  const size = Math.round(tile * scale);
  const signs = [0.25, 0.75].map((at) => `M${pair({ x: at * tile, y: at * tile })}${sign}`);
  const attributes = {
    id,
    x: Math.round(anchor.x) % size,
    y: Math.round(anchor.y) % size,
    width: size,
    height: size,
    viewBox: `0 0 ${tile} ${tile}`,
    patternUnits: "userSpaceOnUse",
  };
  return svg("pattern", attributes, [path(`chart-sign chart-${terrain}`, signs.join(""))]);
}

/** @param {Terrain} terrain */
export function terrainIcon(terrain) {
  return icon(11, [
    circle(`chart-swatch chart-${terrain}`, 10),
    path(`chart-sign chart-${terrain}`, `M0 0${PATTERNS[terrain].sign}`),
  ]);
}
