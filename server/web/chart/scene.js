/**
 * The board as one pose sees it. All is drawn in pixels, so that lines, patterns and letters keep
 * their size at any zoom, and only what is in or near sight is drawn.
 */

/** @import {Atlas, Cell, Side} from "./atlas.js" */
/** @import {Pose} from "./camera.js" */
/** @import {Box, Point} from "./types.js" */

import { overlap } from "./plane.js";
import { line } from "./svg.js";

/** How far the drawing reaches past each edge, so that a pan has something to show at once. */
export const OVERSCAN = 200;
const MOST_WAVY_CELLS = 400;

export class Scene {
  /**
   * @param {Atlas} atlas
   * @param {Pose} pose
   * @param {{width: number, height: number}} size
   */
  constructor(atlas, pose, size) {
    this.atlas = atlas;
    this.pose = pose;
    this.size = size;
    /** The usual distance between neighbours, in pixels. */
    this.cellSize = atlas.spacing * pose.scale;
    const width = (size.width + 2 * OVERSCAN) / pose.scale;
    const height = (size.height + 2 * OVERSCAN) / pose.scale;
    /** @type {Box} */
    this.sight = { x: pose.x - width / 2, y: pose.y - height / 2, width, height };
    this.cells = atlas.cells.filter((cell) => overlap(cell.box, this.sight));
  }

  /** @type {(point: Point) => Point} */
  project = ({ x, y }) => ({
    x: (x - this.pose.x) * this.pose.scale + this.size.width / 2,
    y: (y - this.pose.y) * this.pose.scale + this.size.height / 2,
  });

  /** @param {readonly Point[]} points */
  line(points) {
    return line(points.map(this.project));
  }

  /**
   * Among many small cells the pen's waver cannot be seen, and is slow to draw.
   * @param {Side} side
   */
  pointsOf({ points }) {
    return this.cells.length > MOST_WAVY_CELLS ? [points[0], points[points.length - 1]] : points;
  }

  /** @param {Cell} cell */
  outline(cell) {
    return `${this.line(cell.sides.flatMap((side) => this.pointsOf(side).slice(1)))}Z`;
  }

  /**
   * The outlines of those of the cells that are in sight.
   * @param {readonly Cell[]} cells
   */
  outlines(cells) {
    const inSight = cells.filter((cell) => overlap(cell.box, this.sight));
    return inSight.map((cell) => this.outline(cell)).join("");
  }

  /** @param {readonly number[]} numbers */
  cellsOf(numbers) {
    return numbers.flatMap((number) => this.atlas.byNumber.get(number) ?? []);
  }

  /** @param {readonly number[]} numbers */
  centresOf(numbers) {
    return this.cellsOf(numbers).map((cell) => this.project(cell.centre));
  }
}
