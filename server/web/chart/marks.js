/** What is pencilled on the chart for the moment: reach, routes, clues and the wind's forecast. */

/** @import {Scene} from "./scene.js" */
/** @import {Shelves} from "./shelves.js" */
/** @import {Marks, Point} from "./types.js" */

import { percent } from "../kit/i18n.js";
import { isLand } from "./atlas.js";
import { dieFigure } from "./figures.js";
import { bearing, clamp, distance, towards } from "./plane.js";
import { circle, line, path, placed, svg, text } from "./svg.js";

const SMALLEST_CELL_WITH_CHANCES = 30;
let hatchingsMade = 0;

/** @type {(marks: Marks) => number[]} */
export const litEidos = ({ reach = [], pickable = [] }) => [
  ...new Set([...reach.map(({ eido }) => eido), ...(pickable === "all" ? [] : pickable)]),
];

/**
 * What goes under the numbers and the pieces.
 * @type {(scene: Scene, marks: Marks, origin: number | null) => SVGElement[]}
 */
export function washes(scene, marks, origin) {
  const { shaded = [], forecast = [], trail = [], faces = [] } = marks;
  const lit = scene.cellsOf(litEidos(marks));
  const litWater = lit.filter((cell) => !isLand(cell));
  const litLand = lit.filter(isLand);
  const likeliest = Math.max(...forecast.map(({ chance }) => chance.value));
  const likely = forecast.map(({ eido, chance }) =>
    svg("path", {
      class: "chart-likely",
      d: scene.outlines(scene.cellsOf([eido])),
      "fill-opacity": (0.5 * chance.value) / likeliest,
    }),
  );
  const [start] = scene.centresOf(origin === null ? [] : [origin]);
  const ends = new Set(faces.map(({ eido }) => eido).filter((eido) => eido !== origin));
  const winds = start ? scene.centresOf([...ends]).map((end) => windArrow(start, end, scene)) : [];
  return [
    ...(shaded.length ? hatched(scene.outlines(scene.cellsOf(shaded))) : []),
    ...likely,
    path("chart-lit-edge", scene.outlines(lit)),
    path("chart-lit", scene.outlines(litLand)),
    path("chart-lit-water", scene.outlines(litWater)),
    ...trailFigure(scene.centresOf(trail)),
    ...routeFigure(scene.centresOf(marks.path ?? [])),
    ...winds,
  ];
}

/** @param {string} d */
export function hatched(d) {
  const id = `chart-hatching-${hatchingsMade++}`;
  const tile = { id, width: 8, height: 8, patternUnits: "userSpaceOnUse" };
  return [
    svg("pattern", tile, [path("chart-hatching", "M-1 1L1-1M0 8L8 0M7 9L9 7")]),
    path("chart-shaded", d),
    svg("path", { d, fill: `url(#${id})` }),
  ];
}

/** @param {Point[]} points */
function trailFigure(points) {
  if (points.length < 2) return [];
  return [path("chart-trail", line(points)), circle("chart-trail-start", 4, points[0])];
}

/** @param {Point[]} points */
export function routeFigure(points) {
  if (points.length < 2) return [];
  const [last, end] = points.slice(-2);
  const tip = towards(end, bearing(end, last), Math.min(13, distance(last, end) / 3));
  return [arrowFigure("chart-route", [...points.slice(0, -1), tip])];
}

/** @type {(start: Point, end: Point, scene: Scene) => SVGElement} */
function windArrow(start, end, scene) {
  const gap = Math.min(clamp(scene.cellSize * 0.24, 14, 34), distance(start, end) / 3);
  const angle = bearing(start, end);
  return arrowFigure("chart-wind", [towards(start, angle, gap), towards(end, angle, -gap)]);
}

/** @type {(from: Point, tip: Point, size: number) => string} */
export function arrowhead(from, tip, size) {
  const back = bearing(tip, from);
  return line([towards(tip, back - 0.55, size), tip, towards(tip, back + 0.55, size)]);
}

/** @type {(className: string, points: Point[]) => SVGElement} */
export function arrowFigure(className, points) {
  const [last, tip] = points.slice(-2);
  const d = line(points) + arrowhead(last, tip, 9);
  return svg("g", { class: className }, [path("chart-arrow-bed", d), path("chart-arrow", d)]);
}

/**
 * The drift die's faces and the forecast's chances, each in the Eido that it is about.
 * @type {(scene: Scene, shelves: Shelves, marks: Marks) => SVGElement[]}
 */
export function tags(scene, shelves, { faces = [], forecast = [] }) {
  const scale = clamp(scene.cellSize / 110, 0.9, 1.3);
  const step = 20 * scale;
  const dice = scene.cellsOf([...new Set(faces.map(({ eido }) => eido))]).flatMap((cell) => {
    const row = faces.filter(({ eido }) => eido === cell.eido.number);
    const middle = shelves.below(cell, row.length * step, step);
    return row.map(({ face, eido, result }, index) => {
      const x = middle.x + (index - (row.length - 1) / 2) * step;
      const die = dieFigure(face, result);
      die.dataset.at = `${eido}`;
      return placed({ x, y: middle.y }, [die], scale);
    });
  });
  if (scene.cellSize < SMALLEST_CELL_WITH_CHANCES) return dice;
  const chances = forecast.flatMap(({ eido, chance }) =>
    scene.cellsOf(chance.value < 0.005 ? [] : [eido]).map((cell) => {
      const figure = chanceFigure(percent(chance.value));
      figure.dataset.at = `${eido}`;
      return placed(shelves.below(cell, 34, 16), [figure]);
    }),
  );
  return [...dice, ...chances];
}

/** @param {string} words */
export function chanceFigure(words) {
  const width = 10 + 7 * words.length;
  return svg("g", { class: "chart-chance" }, [
    svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
    text("", { x: 0, y: 0 }, words),
  ]);
}
