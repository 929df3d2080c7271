/** What never changes in play: the sea, the land, the coast, the borders and the picture. */

/** @import {Cell, Side} from "./atlas.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Point} from "./types.js" */

import { isBarrier, isLand } from "./atlas.js";
import { between, boxAround, clamp, distance, middleOf, overlap, towards } from "./plane.js";
import { circle, line, pair, path, placed, svg } from "./svg.js";
import { TERRAINS, terrainPattern } from "./terrain.js";

/** In cells smaller than this, in pixels, borders would only grey the chart. */
const SMALLEST_BORDERED_CELL = 12;
let chartsMade = 0;

export class Ground {
  #id = `chart-${chartsMade++}`;
  #picture = svg("image", { class: "chart-picture", preserveAspectRatio: "none" });
  #under = svg("g");
  #over = svg("g");
  /** @type {Box | null} */
  #pictureBox = null;

  /** @param {SVGElement} layer */
  constructor(layer) {
    layer.append(this.#under, this.#over);
  }

  /** @type {(box: Box | null | undefined, url: string | null) => void} */
  setPicture(box, url) {
    this.#pictureBox = box && url ? box : null;
    this.#over.classList.toggle("chart-translucent", this.#pictureBox !== null);
    if (!box || !url) return this.#picture.remove();
    if (this.#picture.getAttribute("href") === url && this.#picture.parentNode) return;
    this.#picture.setAttribute("href", url);
    this.#under.after(this.#picture);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} showsLinks Whether to show where cells and links disagree.
   */
  paint(scene, showsLinks) {
    const coast = sidesWhere(scene, (cell, side) => isLand(cell) && !isLand(side.beyond));
    const terrains = TERRAINS.map((terrain) => this.#terrain(scene, terrain));
    const [land, cliff, gorse, sea, reef] = terrains;
    this.#under.replaceChildren(...(this.#pictureBox ? [] : rhumbLines(scene)));
    this.#over.replaceChildren(
      sea,
      reef,
      ...(this.#pictureBox ? [] : shallows(scene, coast)),
      land,
      cliff,
      gorse,
      ...borders(scene),
      path("chart-coast", coast),
      ...(showsLinks ? disagreements(scene) : []),
    );
    if (this.#pictureBox) {
      const { x, y } = scene.project(this.#pictureBox);
      const width = this.#pictureBox.width * scene.pose.scale;
      const height = this.#pictureBox.height * scene.pose.scale;
      for (const [name, value] of Object.entries({ x, y, width, height })) {
        this.#picture.setAttribute(name, `${value}`);
      }
    }
  }

  /** @type {(scene: Scene, terrain: import("./types.js").Terrain) => SVGElement} */
  #terrain(scene, terrain) {
    const id = `${this.#id}-${terrain}`;
    const d = scene.outlines(scene.cells.filter((cell) => cell.eido.terrain === terrain));
    const scale = clamp(scene.cellSize / 75, 0.55, 1.35);
    return svg("g", { "data-terrain": terrain }, [
      terrainPattern(terrain, id, scene.project(scene.atlas.bounds), scale),
      path(`chart-wash chart-${terrain}`, d),
      svg("path", { class: "chart-signs", d, fill: `url(#${id})` }),
    ]);
  }
}

/**
 * The chosen sides as one path. Those that follow each other are joined, which is quicker to stroke.
 * @type {(scene: Scene, isChosen: (cell: Cell, side: Side) => boolean) => string}
 */
function sidesWhere(scene, isChosen) {
  /** @type {Point[][]} */
  const runs = [];
  for (const cell of scene.cells) {
    let running = false;
    for (const side of cell.sides) {
      const chosen = isChosen(cell, side);
      if (chosen && running) runs[runs.length - 1].push(...scene.pointsOf(side).slice(1));
      else if (chosen) runs.push([...scene.pointsOf(side)]);
      running = chosen;
    }
  }
  return runs.map((run) => scene.line(run)).join("");
}

/** @type {(cell: Cell, side: Side) => boolean} */
const ownsSide = (cell, { beyond }) => !beyond || cell.eido.number < beyond.eido.number;

/** @param {Scene} scene */
function borders(scene) {
  if (scene.cellSize < SMALLEST_BORDERED_CELL) return [];
  /** @param {boolean} onLand */
  const within = (onLand) =>
    sidesWhere(
      scene,
      (cell, side) =>
        isLand(cell) === onLand && isLand(side.beyond) === onLand && ownsSide(cell, side),
    );
  return [path("chart-border chart-sea", within(false)), path("chart-border", within(true))];
}

/**
 * Bands of colour that deepen towards the shore.
 * @type {(scene: Scene, coast: string) => SVGElement[]}
 */
function shallows(scene, coast) {
  const widest = clamp(scene.cellSize * 0.5, 8, 54);
  const bands = scene.cells.length > 600 ? [0.7] : [1, 0.62, 0.28];
  return bands.map((share) =>
    svg("path", { class: "chart-shallows", d: coast, "stroke-width": widest * share }),
  );
}

/** @param {Scene} scene */
function disagreements(scene) {
  const { bridges, spacing } = scene.atlas;
  if (scene.cellSize < SMALLEST_BORDERED_CELL) return [];
  const barriers = sidesWhere(scene, (cell, side) => isBarrier(cell, side, spacing));
  const arcs = bridges
    .filter(({ from, to }) => overlap(boxAround([from.centre, to.centre], spacing), scene.sight))
    .map(({ from, to }) => bridge(scene.project(from.centre), scene.project(to.centre), scene))
    .join("");
  return [
    path("chart-barrier", barriers),
    path("chart-barrier-core", barriers),
    path("chart-bridge-bed", arcs),
    path("chart-bridge", arcs),
  ];
}

/**
 * A long link bows, so that it is not taken to stop at the Eidos on its way.
 * @type {(from: Point, to: Point, scene: Scene) => string}
 */
function bridge(from, to, { cellSize }) {
  const length = distance(from, to);
  const gap = Math.min(0.3, clamp(cellSize * 0.2, 8, 22) / length);
  const bow = length > 1.7 * cellSize ? 0.2 : 0;
  const middle = between(from, to);
  const bend = { x: middle.x + (to.y - from.y) * bow, y: middle.y - (to.x - from.x) * bow };
  const start = between(from, bend, 2 * gap);
  const end = between(to, bend, 2 * gap);
  /** @param {Point} point */
  const knob = ({ x, y }) => `M${pair({ x: x - 1.5, y })}a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0`;
  return `M${pair(start)}Q${pair(bend)} ${pair(end)}${knob(start)}${knob(end)}`;
}

/**
 * A compass rose in the emptiest corner, and the bearings that an old chart rules from it.
 * @param {Scene} scene
 */
function rhumbLines(scene) {
  const { bounds, cells } = scene.atlas;
  const radius = 0.07 * Math.min(bounds.width, bounds.height);
  const middle = middleOf(bounds);
  const corners = [0, 1, 2, 3].map((corner) => ({
    x: middle.x + (corner % 2 ? -1 : 1) * (bounds.width / 2 - radius),
    y: middle.y + (corner > 1 ? 1 : -1) * (bounds.height / 2 - radius * 1.2),
  }));
  /** @param {Point} corner */
  const isOpenSea = (corner) => {
    const box = boxAround([corner], radius * 0.8);
    return !cells.some((cell) => overlap(cell.box, box));
  };
  const outside = { x: bounds.x + bounds.width + 1.4 * radius, y: corners[2].y };
  const rose = scene.project(corners.find(isOpenSea) ?? outside);
  const reach = distance(rose, { x: 0, y: 0 }) + 2 * (scene.size.width + scene.size.height);
  const bearings = Array.from({ length: 16 }, (_, point) =>
    line([rose, towards(rose, (point * Math.PI) / 8, reach)]),
  );
  const size = Math.min(110, radius * scene.pose.scale);
  return [path("chart-rhumb", bearings.join("")), placed(rose, compassRose(), size / 50)];
}

function compassRose() {
  const origin = { x: 0, y: 0 };
  const points = [1, 3, 5, 7, 0, 2, 4, 6].flatMap((point) => {
    const angle = (point * Math.PI) / 4;
    const tip = towards(origin, angle, point % 2 ? 31 : 48);
    /** @param {number} turn */
    const half = (turn) => `${line([origin, tip, towards(origin, angle + turn, 10)])}Z`;
    const dark = point === 6 ? "chart-rose-north" : "chart-rose-dark";
    return [path(dark, half(Math.PI / 4)), path("chart-rose-light", half(-Math.PI / 4))];
  });
  return [circle("chart-rose-ring", 37), circle("chart-rose-ring", 34), ...points];
}
