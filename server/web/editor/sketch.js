/** What the editor adds to the chart: every link, the winds, the selection and a drag. */

/** @import {Scene} from "../chart/scene.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Stroke} from "./tools.js" */

import { arrowhead } from "../chart/marks.js";
import { bearing, clamp, distance, towards } from "../chart/plane.js";
import { circle, line, path } from "../chart/svg.js";

/** In cells smaller than these, in pixels, links and winds would be a blur. */
const SMALLEST_LINKED_CELL = 18;
const SMALLEST_WINDY_CELL = 44;

/** @type {(scene: Scene, desk: Desk, stroke: Stroke | null) => SVGElement[]} */
export function sketch(scene, desk, stroke) {
  const selected = scene.cellsOf(desk.selected === null ? [] : [desk.selected]);
  const windy = desk.showsWinds && scene.cellSize >= SMALLEST_WINDY_CELL ? scene.cells : selected;
  return [
    path("editor-selected-bed", scene.outlines(selected)),
    path("editor-selected", scene.outlines(selected)),
    path("editor-links", scene.cellSize < SMALLEST_LINKED_CELL ? "" : links(scene)),
    ...winds(scene, desk, new Set(windy.map((cell) => cell.eido.number))),
    ...(stroke ? strokeFigure(scene, desk, stroke) : []),
  ];
}

/** @param {Scene} scene */
function links(scene) {
  const inSight = new Set(scene.cells);
  const lines = scene.cells.flatMap((cell) =>
    cell.neighbours
      .filter((other) => cell.eido.number < other.eido.number || !inSight.has(other))
      .map((other) => scene.line([cell.centre, other.centre])),
  );
  return lines.join("");
}

/** @type {(scene: Scene, desk: Desk, shown: Set<number>) => SVGElement[]} */
function winds(scene, desk, shown) {
  const blowing = desk.verdict.winds.filter(({ eido }) => shown.has(eido));
  return /** @type {const} */ (["highest", "lowest"]).flatMap((way) => {
    const arrows = blowing.map((wind) => {
      const [from, to] = scene.centresOf([wind.eido, wind[way]]);
      if (!to) return "";
      const angle = bearing(from, to);
      // With one neighbour both arrows point the same way, so they stand apart.
      const aside = wind.highest === wind.lowest ? 4 : 0;
      const base = towards(from, angle + (way === "highest" ? 1 : -1) * (Math.PI / 2), aside);
      const length = clamp(distance(from, to) * 0.44, 20, 70);
      const tip = towards(base, angle, length);
      const head = arrowhead(base, tip, clamp(length * 0.22, 6, 10));
      return line([towards(base, angle, 12), tip]) + head + (way === "highest" ? "Z" : "");
    });
    const d = arrows.join("");
    return [path("editor-wind-bed", d), path(`editor-wind editor-${way}`, d)];
  });
}

/** @type {(scene: Scene, desk: Desk, stroke: Stroke) => SVGElement[]} */
function strokeFigure(scene, desk, { from, to, painted }) {
  if (desk.tool === "paint") {
    return [path(`chart-swatch chart-${desk.terrain}`, scene.outlines(scene.cellsOf(painted)))];
  }
  return [
    path("editor-stroke", scene.line([from, to])),
    circle("editor-stroke", 12, scene.project(to)),
  ];
}
