/** Points, boxes and polygons. */

/** @import {Box, Point} from "./types.js" */

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);

/** @type {(from: Point, to: Point, share?: number) => Point} */
export const between = (from, to, share = 0.5) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @type {(from: Point, angle: number, length: number) => Point} */
export const towards = (from, angle, length) => ({
  x: from.x + Math.cos(angle) * length,
  y: from.y + Math.sin(angle) * length,
});

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @type {(box: Box) => Point} */
export const middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** @type {(box: Box) => Point[]} */
export const cornersOf = (box) => [box, { x: box.x + box.width, y: box.y + box.height }];

/** @type {(one: Box, other: Box) => boolean} */
export const overlap = (one, other) =>
  one.x <= other.x + other.width &&
  other.x <= one.x + one.width &&
  one.y <= other.y + other.height &&
  other.y <= one.y + one.height;

/**
 * @param {readonly Point[]} points At least one.
 * @param {number} [margin]
 * @returns {Box}
 */
export function boxAround(points, margin = 0) {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const { x, y } of points) {
    left = Math.min(left, x - margin);
    top = Math.min(top, y - margin);
    right = Math.max(right, x + margin);
    bottom = Math.max(bottom, y + margin);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @type {(points: readonly Point[]) => Point} */
export const meanOf = (points) => ({
  x: points.reduce((sum, point) => sum + point.x, 0) / points.length,
  y: points.reduce((sum, point) => sum + point.y, 0) / points.length,
});

/** @type {(values: readonly number[]) => number | undefined} */
export const median = (values) => Float64Array.from(values).sort()[values.length >> 1];

/**
 * Positive when the corners run clockwise on the screen.
 * @param {readonly Point[]} polygon
 */
export function signedArea(polygon) {
  let doubled = 0;
  polygon.forEach((corner, index) => {
    const next = polygon[(index + 1) % polygon.length];
    doubled += (corner.x - next.x) * (corner.y + next.y);
  });
  return doubled / 2;
}

/** @type {(polygon: readonly Point[], point: Point) => boolean} */
export function contains(polygon, point) {
  let inside = false;
  let last = polygon[polygon.length - 1];
  for (const corner of polygon) {
    if (corner.y > point.y !== last.y > point.y) {
      const share = (point.y - corner.y) / (last.y - corner.y);
      if (point.x < corner.x + share * (last.x - corner.x)) inside = !inside;
    }
    last = corner;
  }
  return inside;
}

/**
 * Finds things by place without looking at all of them.
 * @template T
 */
export class Grid {
  /** @type {Map<number, T[]>} */
  #squares = new Map();
  #side;

  /** @param {number} side */
  constructor(side) {
    this.#side = side;
  }

  /** @type {(box: Box, thing: T) => void} */
  add(box, thing) {
    for (const key of this.#keys(box)) {
      const square = this.#squares.get(key);
      if (square) square.push(thing);
      else this.#squares.set(key, [thing]);
    }
  }

  /**
   * All that may touch the box, and perhaps more.
   * @param {Box} box
   */
  near(box) {
    /** @type {T[]} */
    const things = [];
    for (const key of this.#keys(box)) {
      for (const thing of this.#squares.get(key) ?? []) things.push(thing);
    }
    return things;
  }

  /**
   * The grid wraps round, so that a huge box costs no more than a large one.
   * @param {Box} box
   */
  #keys(box) {
    const wrap = 256;
    const left = Math.floor(box.x / this.#side);
    const top = Math.floor(box.y / this.#side);
    const right = Math.min(left + wrap - 1, Math.floor((box.x + box.width) / this.#side));
    const bottom = Math.min(top + wrap - 1, Math.floor((box.y + box.height) / this.#side));
    const keys = [];
    for (let column = left; column <= right; column++) {
      for (let row = top; row <= bottom; row++) {
        keys.push((column & (wrap - 1)) * wrap + (row & (wrap - 1)));
      }
    }
    return keys;
  }
}
