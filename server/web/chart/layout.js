/**
 * Places for Eidos that have no coordinates, such that distance on the chart follows the number of
 * steps: pivot multidimensional scaling gives the rough shape, and stress relaxation evens it out.
 * Nothing is random, so every seat sees the same chart.
 */

/** @import {Point} from "./types.js" */
/** @typedef {readonly (readonly number[])[]} Links For each node, the nodes that it touches. */
/** @typedef {{from: number, to: number, steps: number}} Spring */

import { boxAround, distance, Grid, towards } from "./plane.js";

const PIVOTS = 24;
const NEAR_NODES = 18;
const RELAXATION_BUDGET = 3_000_000;
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Lay the nodes out with links of length about 1. Parts that are not linked stand side by side.
 * @param {Links} links
 * @returns {Point[]}
 */
export function layOut(links) {
  /** @type {Point[]} */
  const points = new Array(links.length);
  const rowWidth = 2 * Math.sqrt(links.length) + 2;
  const cursor = { x: 0, y: 0 };
  let rowHeight = 0;
  for (let start = 0; start < links.length; start++) {
    if (points[start]) continue;
    const nodes = [...stepsFrom(links, start).keys()];
    const indexOf = new Map(nodes.map((node, index) => [node, index]));
    const part = layOutPart(nodes.map((node) => links[node].map((to) => indexOf.get(to) ?? 0)));
    const box = boxAround(part, 1);
    if (cursor.x > rowWidth) {
      cursor.x = 0;
      cursor.y += rowHeight;
      rowHeight = 0;
    }
    part.forEach(({ x, y }, index) => {
      points[nodes[index]] = { x: x - box.x + cursor.x, y: y - box.y + cursor.y };
    });
    cursor.x += box.width;
    rowHeight = Math.max(rowHeight, box.height);
  }
  return points;
}

/** @param {Links} links All connected. */
function layOutPart(links) {
  if (links.length <= 2) return links.map((_, x) => ({ x, y: 0 }));
  const pivots = choosePivots(links);
  const points = roughShape(pivots);
  relax(points, springsOf(links, pivots));
  if (links.length <= 2000) spreadOut(points);
  return points;
}

/**
 * The steps to each node, the nearest first.
 * @type {(links: Links, start: number, limit?: number) => Map<number, number>}
 */
function stepsFrom(links, start, limit = Infinity) {
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps) {
    for (const next of links[node]) {
      if (steps.size > limit) return steps;
      if (!steps.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

/**
 * Nodes far from each other, each with its steps to every node.
 * @param {Links} links
 */
function choosePivots(links) {
  const pivots = [];
  const nearest = links.map(() => Infinity);
  let node = 0;
  while (pivots.length < Math.min(PIVOTS, links.length)) {
    const steps = new Float64Array(links.length);
    for (const [other, count] of stepsFrom(links, node)) {
      steps[other] = count;
      nearest[other] = Math.min(nearest[other], count);
    }
    pivots.push({ node, steps });
    node = nearest.indexOf(nearest.reduce((most, count) => Math.max(most, count)));
  }
  return pivots;
}

/** @typedef {ReturnType<typeof choosePivots>} Pivots */
/** @type {(one: ArrayLike<number>, other: ArrayLike<number>) => number} */
function dot(one, other) {
  let sum = 0;
  for (let index = 0; index < one.length; index++) sum += one[index] * other[index];
  return sum;
}

/** @param {Pivots} pivots */
function roughShape(pivots) {
  const count = pivots[0].steps.length;
  const columns = pivots.map(({ steps }) => {
    const mean = dot(steps, steps) / count;
    return steps.map((step) => mean - step * step);
  });
  const rows = Array.from({ length: count }, (_, node) => {
    const row = columns.map((column) => column[node]);
    const mean = row.reduce((sum, value) => sum + value) / row.length;
    return row.map((value) => value - mean);
  });
  const centred = pivots.map((_, pivot) => rows.map((row) => row[pivot]));
  const products = centred.map((one) => centred.map((other) => dot(one, other)));
  const east = mainAxis(products);
  const south = mainAxis(products, east);
  const points = rows.map((row) => ({ x: dot(row, east), y: dot(row, south) }));
  const [first, farthest] = pivots;
  const span = distance(points[first.node], points[farthest.node]) || 1;
  const scale = first.steps[farthest.node] / span;
  // The nudge parts nodes that have the same neighbours.
  return points.map(({ x, y }, node) =>
    towards({ x: x * scale, y: y * scale }, node * GOLDEN_ANGLE, 0.1),
  );
}

/**
 * The leading eigenvector by power iteration, at a right angle to `across` if that is given.
 * @type {(matrix: number[][], across?: number[]) => number[]}
 */
function mainAxis(matrix, across) {
  let axis = matrix.map((_, index) => Math.sin(index * (across ? 2.3 : 1.1) + 1));
  for (let round = 0; round < 80; round++) {
    let next = matrix.map((row) => dot(row, axis));
    if (across) {
      const along = dot(next, across);
      next = next.map((value, index) => value - along * across[index]);
    }
    const length = Math.sqrt(dot(next, next));
    if (length < 1e-6) return next.map(() => 0);
    axis = next.map((value) => value / length);
  }
  return axis;
}

/** @type {(links: Links, pivots: Pivots) => Spring[]} */
function springsOf(links, pivots) {
  /** @type {Spring[]} */
  const springs = [];
  const nearNodes = links.length <= 150 ? Infinity : NEAR_NODES;
  links.forEach((_, from) => {
    for (const { node, steps } of pivots) {
      if (steps[from] > 2) springs.push({ from, to: node, steps: steps[from] });
    }
    for (const [to, steps] of stepsFrom(links, from, nearNodes)) {
      if (steps > 0) springs.push({ from, to, steps });
    }
  });
  return springs;
}

/** @type {(points: Point[], springs: Spring[]) => void} */
function relax(points, springs) {
  const rounds = Math.min(150, Math.ceil(RELAXATION_BUDGET / springs.length));
  for (let round = 0; round < rounds; round++) {
    const pace = 1.5 * 0.02 ** (round / rounds);
    for (const { from, to, steps } of springs) {
      pull(points[from], points[to], steps, Math.min(1, pace / steps ** 2) / 2);
    }
  }
}

/**
 * Part the nodes that a dense or tree-like board leaves on top of each other.
 * @param {Point[]} points
 */
function spreadOut(points) {
  const room = 0.75;
  for (let round = 0, crowded = true; crowded && round < 30; round++) {
    crowded = false;
    /** @type {Grid<Point>} */
    const grid = new Grid(room);
    for (const point of points) {
      for (const other of grid.near(boxAround([point], room))) {
        if (distance(point, other) > room * 0.9) continue;
        crowded = true;
        pull(point, other, room, 0.5);
        pull(other, point, room, 1);
      }
      grid.add(boxAround([point]), point);
    }
  }
}

/**
 * Move `point` a share of the way to where it would be `length` from `anchor`.
 * @type {(point: Point, anchor: Point, length: number, share: number) => void}
 */
function pull(point, anchor, length, share) {
  const apart = distance(point, anchor) || 1e-6;
  const move = (share * (apart - length)) / apart;
  point.x += (anchor.x - point.x) * move;
  point.y += (anchor.y - point.y) * move;
}
