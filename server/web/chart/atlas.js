/** A board's geometry: a cell for each Eido, the coast, and where cells and links disagree. */

/** @import {Board, Box, Eido, Point} from "./types.js" */

/**
 * @typedef {object} Cell
 * @property {Eido} eido
 * @property {Point} centre
 * @property {Point[]} corners Clockwise.
 * @property {Box} box
 * @property {Cell[]} neighbours
 * @property {Side[]} sides
 *
 * @typedef {{points: Point[], length: number, beyond: Cell | undefined}} Side
 * @typedef {ReturnType<typeof survey>} Atlas
 */

import { centresOf, linksOf, outlineOf } from "./centres.js";
import * as plane from "./plane.js";

/** A shared side shorter than this, in spacings, does not read as one. */
const VISIBLE_SIDE = 0.04;
const MOST_RIVALS = 40;

/** @param {Cell | undefined} cell */
export const isLand = (cell) =>
  cell !== undefined && cell.eido.terrain !== "sea" && cell.eido.terrain !== "reef";

/** @param {Board} board */
export function survey({ eidos, picture }) {
  const links = linksOf(eidos);
  const { centres, spacing } = centresOf(eidos, links, picture ? picture.width / 12 : undefined);
  const shapes = shapesOf(eidos, centres, links, spacing);
  /** @type {Cell[]} */
  const cells = eidos.map((eido, index) => ({
    eido,
    centre: centres[index],
    corners: shapes[index],
    box: plane.boxAround(shapes[index]),
    neighbours: [],
    sides: [],
  }));
  /** @type {plane.Grid<Cell>} */
  const grid = new plane.Grid(spacing);
  cells.forEach((cell, index) => {
    cell.neighbours = links[index].map((other) => cells[other]);
    grid.add(cell.box, cell);
  });
  /** @param {Point} point */
  const cellAt = (point) =>
    grid
      .near({ x: point.x, y: point.y, width: 0, height: 0 })
      .find((cell) => plane.contains(cell.corners, point));

  // Over a picture the lines must stay where they were put. On a large board nobody would notice.
  const waviness = picture || cells.length > 2000 ? 0 : spacing;
  for (const cell of cells) cell.sides = sidesOf(cell, cellAt, spacing, waviness);

  const boxes = [...cells.map((cell) => cell.box), ...(picture ? [picture] : [])];
  const blank = { x: 0, y: 0, width: 10 * spacing, height: 7 * spacing };
  return {
    cells,
    spacing,
    cellAt,
    byNumber: new Map(cells.map((cell) => [cell.eido.number, cell])),
    bounds: boxes.length ? plane.boxAround(boxes.flatMap(plane.cornersOf)) : blank,
    bridges: bridgesOf(cells, spacing),
  };
}

/**
 * Whether a side parts two cells that look like neighbours and are not.
 * @type {(cell: Cell, side: Side, spacing: number) => boolean}
 */
export function isBarrier(cell, { beyond, length }, spacing) {
  return !!beyond && length > VISIBLE_SIDE * spacing && !cell.neighbours.includes(beyond);
}

/**
 * The links between cells that share no side.
 * @type {(cells: Cell[], spacing: number) => {from: Cell, to: Cell}[]}
 */
function bridgesOf(cells, spacing) {
  /** @type {(cell: Cell, other: Cell) => boolean} */
  const touches = (cell, other) => {
    const shared = cell.sides.filter((side) => side.beyond === other);
    return shared.reduce((sum, side) => sum + side.length, 0) > VISIBLE_SIDE * spacing;
  };
  return cells.flatMap((from) =>
    from.neighbours
      .filter((to) => from.eido.number < to.eido.number && !touches(from, to) && !touches(to, from))
      .map((to) => ({ from, to })),
  );
}

/**
 * Each Eido's own outline, or else the ground that is nearer to it than to any other.
 * @param {readonly Eido[]} eidos
 * @param {Point[]} centres
 * @param {import("./layout.js").Links} links
 * @param {number} spacing
 */
function shapesOf(eidos, centres, links, spacing) {
  /** @type {plane.Grid<Point>} */
  const grid = new plane.Grid(spacing);
  for (const centre of centres) grid.add(plane.boxAround([centre]), centre);
  return eidos.map((eido, index) => {
    const outline = outlineOf(eido);
    if (outline) return plane.signedArea(outline) > 0 ? outline : outline.reverse();
    const centre = centres[index];
    const lengths = links[index].map((other) => plane.distance(centre, centres[other]));
    const radius = 0.74 * plane.clamp(plane.median(lengths) ?? spacing, spacing, 1.6 * spacing);
    let shape = Array.from({ length: 12 }, (_, corner) =>
      plane.towards(centre, (corner * Math.PI) / 6, radius),
    );
    const rivals = grid
      .near(plane.boxAround([centre], radius + 1.2 * spacing))
      .filter((rival) => rival !== centre)
      .sort((one, other) => plane.distance(centre, one) - plane.distance(centre, other));
    for (const rival of rivals.slice(0, MOST_RIVALS)) shape = nearerPart(shape, centre, rival);
    return shape;
  });
}

/** @type {(shape: Point[], centre: Point, rival: Point) => Point[]} */
function nearerPart(shape, centre, rival) {
  const middle = plane.between(centre, rival);
  /** @param {Point} point */
  const beyond = (point) =>
    (point.x - middle.x) * (rival.x - centre.x) + (point.y - middle.y) * (rival.y - centre.y);
  if (shape.every((corner) => beyond(corner) <= 0)) return shape;
  const part = [];
  let last = shape[shape.length - 1];
  for (const corner of shape) {
    if (beyond(last) > 0 !== beyond(corner) > 0) {
      part.push(plane.between(last, corner, beyond(last) / (beyond(last) - beyond(corner))));
    }
    if (beyond(corner) <= 0) part.push(corner);
    last = corner;
  }
  return part;
}

/**
 * @param {Cell} cell
 * @param {(point: Point) => Cell | undefined} cellAt
 * @param {number} spacing
 * @param {number} waviness
 * @returns {Side[]}
 */
function sidesOf(cell, cellAt, spacing, waviness) {
  return cell.corners.map((start, index) => {
    const end = cell.corners[(index + 1) % cell.corners.length];
    const outwards = plane.bearing(start, end) - Math.PI / 2;
    const beyond = cellAt(plane.towards(plane.between(start, end), outwards, 0.04 * spacing));
    const length = plane.distance(start, end);
    return {
      points: waviness ? drawnByHand(start, end, waviness) : [start, end],
      length,
      beyond: beyond === cell ? undefined : beyond,
    };
  });
}

/**
 * A line with a pen's waver. That depends on place alone, so two cells agree on a shared side.
 * @type {(start: Point, end: Point, spacing: number) => Point[]}
 */
function drawnByHand(start, end, spacing) {
  const pieces = plane.clamp(Math.ceil((7.3 * plane.distance(start, end)) / spacing), 1, 12);
  return Array.from({ length: pieces + 1 }, (_, step) => {
    const { x, y } = plane.between(start, end, step / pieces);
    const east = x / spacing;
    const south = y / spacing;
    const across = 2 * Math.sin(5.1 * south + 2.3 * east) + Math.sin(13 * south - 7.9 * east);
    const down = 2 * Math.sin(4.7 * east - 2.9 * south) + Math.sin(12 * east + 8.3 * south);
    return { x: x + 0.017 * spacing * across, y: y + 0.017 * spacing * down };
  });
}
