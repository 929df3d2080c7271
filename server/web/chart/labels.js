/** Numbers and names. None is shrunk to fit: where there is no room it waits for a closer zoom. */

/** @import {Cell} from "./atlas.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Shelves} from "./shelves.js" */

import { isLand } from "./atlas.js";
import { clamp, meanOf } from "./plane.js";
import { boxAt } from "./shelves.js";
import { svg, text } from "./svg.js";

/** With more Eidos than this in sight, numbers are scattered like soundings. */
const MOST_NUMBERS = 600;
const SMALLEST_NUMBERED_CELL = 18;
const MOST_LANDMARKS = 25;
const LETTER_WIDTH = 0.47;
const LONGEST_NAME = 32;
const LONGEST_LINE = 8;

/**
 * @param {Scene} scene
 * @param {Shelves} shelves
 * @param {ReadonlySet<number>} lit Eidos whose numbers come first.
 */
export function labels(scene, shelves, lit) {
  const size = Math.round(clamp(scene.cellSize * 0.18, 11, 20));
  const nameSize = Math.round(clamp(scene.cellSize * 0.135, 11, 18));
  const isCrowded = scene.cells.length > MOST_NUMBERS || scene.cellSize < SMALLEST_NUMBERED_CELL;
  /** @param {Cell} cell */
  const comesFirst = (cell) =>
    shelves.stackOf(cell) !== undefined ||
    (lit.has(cell.eido.number) && scene.cellSize >= SMALLEST_NUMBERED_CELL);
  /** @type {(cells: Cell[], margin: number | null) => SVGElement[]} */
  const numbers = (cells, margin) =>
    cells.flatMap((cell) => numberOf(cell, scene, shelves, size, margin));
  const named = scene.cells.filter((cell) => cell.eido.name);
  // A few names are landmarks, and may spill over their cells. Many would bury the chart.
  const nameable = named.filter(
    (cell) => named.length <= MOST_LANDMARKS || holdsName(cell, scene, nameSize),
  );
  const names = () => nameable.flatMap((cell) => nameOf(cell, scene, shelves, size, nameSize));
  const others = scene.cells.filter((cell) => !comesFirst(cell));
  const first = numbers(scene.cells.filter(comesFirst), null);
  const rest = isCrowded
    ? [...regions(scene, shelves), ...names(), ...numbers(others, 34)]
    : [...numbers(others, 0), ...names()];
  return svg("g", { "font-size": size }, [...rest, ...first]);
}

/**
 * `margin` is the free room that the number needs, or null to draw it whatever is there.
 * @type {(cell: Cell, scene: Scene, shelves: Shelves, size: number, margin: number | null) => SVGElement[]}
 */
function numberOf(cell, scene, shelves, size, margin) {
  const centre = scene.project(cell.centre);
  const top = shelves.stackOf(cell)?.top;
  const at = top === undefined ? centre : { x: centre.x, y: top - size * 0.55 };
  const digits = `${cell.eido.number}`;
  const width = digits.length * size * 0.56;
  const height = size * 0.8;
  if (margin !== null && !shelves.isFree(boxAt(at, width + 2 * margin, height + 2 * margin))) {
    return [];
  }
  shelves.take(boxAt(at, width, height));
  const label = text(`chart-number chart-${cell.eido.terrain}`, at, digits);
  label.dataset.number = digits;
  return [label];
}

/** @type {(cell: Cell, scene: Scene, shelves: Shelves, numberSize: number, size: number) => SVGElement[]} */
function nameOf(cell, scene, shelves, numberSize, size) {
  const centre = scene.project(cell.centre);
  const stack = shelves.stackOf(cell);
  const name = shortened(cell.eido.name ?? "");
  const below = (stack?.bottom ?? centre.y + numberSize * 0.45) + 1;
  const above = (stack ? stack.top - numberSize : centre.y - numberSize * 0.45) - 1;
  for (const lines of [wrapped(name), [name]]) {
    const width = widthOf(lines, size);
    const height = lines.length * size;
    for (const top of [below, above - height]) {
      const middle = { x: centre.x, y: top + height / 2 };
      if (!shelves.isFree(boxAt(middle, width + 4, height - 2))) continue;
      shelves.take(boxAt(middle, width, height));
      const kind = `chart-name chart-${cell.eido.terrain}${isLand(cell) ? "" : " chart-waters"}`;
      const rows = lines.map((words, row) =>
        text(kind, { ...middle, y: top + (row + 0.5) * size }, words),
      );
      return [svg("g", { "font-size": size }, rows)];
    }
  }
  return [];
}

/** @type {(lines: string[], size: number) => number} */
const widthOf = (lines, size) =>
  Math.max(...lines.map((words) => words.length)) * size * LETTER_WIDTH;

/** @type {(cell: Cell, scene: Scene, size: number) => boolean} */
function holdsName({ eido, box }, { pose }, size) {
  const width = widthOf(wrapped(shortened(eido.name ?? "")), size);
  return width < 0.9 * box.width * pose.scale && 5.5 * size < box.height * pose.scale;
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/**
 * A long name in two lines, broken at the space nearest its middle.
 * @param {string} name
 */
function wrapped(name) {
  const spaces = [...name.matchAll(/ /g)].map((space) => space.index);
  if (name.length <= LONGEST_LINE || spaces.length === 0) return [name];
  const middle = name.length / 2;
  const [cut] = spaces.sort((one, other) => Math.abs(one - middle) - Math.abs(other - middle));
  return [name.slice(0, cut), name.slice(cut + 1)];
}

/** @type {(scene: Scene, shelves: Shelves) => SVGElement[]} */
function regions(scene, shelves) {
  /** @type {Map<string, import("./types.js").Point[]>} */
  const centres = new Map();
  for (const cell of scene.cells) {
    const { region } = cell.eido;
    if (!region || !isLand(cell)) continue;
    if (!centres.has(region)) centres.set(region, []);
    centres.get(region)?.push(cell.centre);
  }
  return [...centres].flatMap(([region, points]) => {
    const name = shortened(region);
    const at = scene.project(meanOf(points));
    const box = boxAt(at, name.length * 13, 18);
    if (!shelves.isFree(box)) return [];
    shelves.take(box);
    return [text("chart-region chart-land", at, name)];
  });
}
