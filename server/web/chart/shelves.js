/** Who has which part of the screen. What an Eido holds is stacked downwards from its centre. */

/** @import {Cell} from "./atlas.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Point} from "./types.js" */

import { Grid, overlap } from "./plane.js";

/** @type {(middle: Point, width: number, height: number) => Box} */
export const boxAt = ({ x, y }, width, height) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

export class Shelves {
  /** @type {Map<Cell, {top: number, bottom: number}>} */
  #stacks = new Map();
  /** @type {Grid<Box>} */
  #taken = new Grid(48);
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /**
   * Keep the middle of a cell for its pieces.
   * @type {(cell: Cell, box: Box) => void}
   */
  centre(cell, box) {
    this.#stacks.set(cell, { top: box.y, bottom: box.y + box.height });
    this.take(box);
  }

  /**
   * Take the next row down, and give its middle.
   * @type {(cell: Cell, width: number, height: number) => Point}
   */
  below(cell, width, height) {
    const { x, y } = this.#scene.project(cell.centre);
    const { top, bottom } = this.#stacks.get(cell) ?? { top: y - 2, bottom: y - 2 };
    const middle = { x, y: bottom + 1 + height / 2 };
    this.#stacks.set(cell, { top, bottom: bottom + 1 + height });
    this.take(boxAt(middle, width, height));
    return middle;
  }

  /** @param {Cell} cell */
  stackOf(cell) {
    return this.#stacks.get(cell);
  }

  /** @param {Box} box */
  take(box) {
    this.#taken.add(box, box);
  }

  /** @param {Box} box */
  isFree(box) {
    return !this.#taken.near(box).some((taken) => overlap(taken, box));
  }
}
