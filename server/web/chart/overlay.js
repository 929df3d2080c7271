/** All that is drawn over the ground, layer by layer. */

/** @import {Cell} from "./atlas.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Marks, PiecesView, Tool} from "./types.js" */

import { update } from "../kit/dom.js";
import { own } from "../kit/lookup.js";
import { buttonName, card } from "./gazetteer.js";
import { labels } from "./labels.js";
import { litEidos, routeFigure, tags, washes } from "./marks.js";
import { Pieces } from "./pieces.js";
import { Shelves } from "./shelves.js";
import { path, svg } from "./svg.js";
import { Targets } from "./targets.js";
import { thingFigures, thingsOf } from "./things.js";

const silentLayer = () => svg("g", { "aria-hidden": "true" });

export class Overlay {
  /** @type {PiecesView | null} */
  view = null;
  /** @type {readonly string[]} */
  mine = [];
  /** Whether the next drawing eases the pieces that have moved. */
  animate = false;
  /** @type {Marks} */
  marks = {};
  /** @type {number | null} The Eido under the pointer or the focus. */
  inspected = null;
  #washes = silentLayer();
  #inspection = silentLayer();
  #labels = silentLayer();
  #tags = silentLayer();
  #pieces = new Pieces();
  #card;
  #tool;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {HTMLElement} cardElement
   * @param {Tool} [tool]
   */
  constructor(stage, cardElement, tool) {
    this.#card = cardElement;
    this.#tool = tool;
    this.targets = new Targets(stage.surface);
    stage.overlay.append(this.#washes, this.#inspection, this.#labels, this.#pieces.element);
    stage.overlay.append(this.#tags, this.targets.element);
  }

  /** Where moves and drifts start from. */
  get origin() {
    const mover = this.view && own(this.view.characters, this.view.turn.character);
    return this.marks.origin ?? mover?.eido ?? null;
  }

  /** @param {Scene} scene */
  paint(scene) {
    const { view, mine, animate, marks } = this;
    const shelves = new Shelves(scene);
    const lit = litEidos(marks);
    if (view) this.#pieces.paint(scene, shelves, { view, mine, animate });
    this.animate = false;
    this.#tags.replaceChildren(
      ...tags(scene, shelves, marks),
      ...(view ? thingFigures(scene, shelves, thingsOf(view)) : []),
    );
    this.#labels.replaceChildren(labels(scene, shelves, new Set(lit)));
    this.#washes.replaceChildren(
      ...washes(scene, marks, this.origin),
      ...(this.#tool?.paint(scene) ?? []),
    );
    this.targets.cells = marks.pickable === "all" ? scene.atlas.cells : scene.cellsOf(lit);
    this.targets.paint(scene, buttonName);
    this.paintInspection(scene);
  }

  /** @param {Scene} scene */
  paintInspection(scene) {
    const [cell] = scene.cellsOf(this.inspected === null ? [] : [this.inspected]);
    this.#card.hidden = !cell;
    update(this.#card, cell ? card(cell, this.view, this.marks) : []);
    this.#inspection.replaceChildren(...(cell ? this.#highlight(scene, cell) : []));
  }

  /**
   * The way to an Eido in reach, or else its neighbours.
   * @type {(scene: Scene, cell: Cell) => SVGElement[]}
   */
  #highlight(scene, cell) {
    const outline = path("chart-inspected", scene.outline(cell));
    const way = this.marks.reach?.find(({ eido }) => eido === cell.eido.number)?.path;
    if (!way) return [path("chart-beside", scene.outlines(cell.neighbours)), outline];
    const start = this.origin === null ? [] : [this.origin];
    return [outline, ...routeFigure(scene.centresOf([...start, ...way]))];
  }
}
