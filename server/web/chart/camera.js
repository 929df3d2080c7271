/** Which part of the board is in sight. A pose is the board's point at the middle, and a scale. */

/** @import {Box, Point} from "./types.js" */
/** @typedef {{x: number, y: number, scale: number}} Pose */

import { between, clamp, middleOf } from "./plane.js";

const GLIDE_MS = 450;
const LARGEST_CELL = 320;
const FIT_MARGIN = 14;

export const motionIsReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Camera {
  /** @type {Pose} */
  pose = { x: 0, y: 0, scale: 1 };
  /**
   * Where a glide is heading, or else the pose.
   * @type {Pose}
   */
  goal = this.pose;
  size = { width: 0, height: 0 };
  /** @type {{bounds: Box, spacing: number}} */
  board = { bounds: { x: 0, y: 0, width: 1, height: 1 }, spacing: 1 };
  /** The reader is dragging, and `reveal` must not pull the other way. */
  isHeld = false;
  /** Whether `reveal` had the last word on the pose, and not the reader. */
  isLed = false;
  #chosenScale = 1;
  #frame = 0;
  #onMove;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
  }

  /** Whether the zoom is one that `reveal` chose. */
  get isOnLoan() {
    return this.goal.scale !== this.#chosenScale;
  }

  /** @type {(point: Point) => Point} */
  toBoard(point) {
    const { x, y, scale } = this.pose;
    return {
      x: x + (point.x - this.size.width / 2) / scale,
      y: y + (point.y - this.size.height / 2) / scale,
    };
  }

  /** @type {(box: Box) => Pose} */
  fitting(box) {
    const across = Math.max(1, this.size.width - 2 * FIT_MARGIN) / box.width;
    const down = Math.max(1, this.size.height - 2 * FIT_MARGIN) / box.height;
    const closest = (0.55 * LARGEST_CELL) / this.board.spacing;
    return { ...middleOf(box), scale: Math.min(across, down, closest) };
  }

  /**
   * Bring a box into sight, with cells of `cellSize` pixels if they fit. Such a zoom is a loan: the
   * next one starts from the reader's own again. With null, the zoom stays as it is.
   * Within `margin` pixels of the edge, the box does not count as in sight.
   * @type {(box: Box, cellSize: number | null, margin?: number) => void}
   */
  reveal(box, cellSize, margin = 0) {
    if (this.isHeld) return;
    this.isLed = true;
    const chosen = this.#chosenScale;
    const { bounds, spacing } = this.board;
    const wanted = cellSize === null ? this.goal.scale : Math.max(chosen, cellSize / spacing);
    const scale = Math.min(wanted, this.size.width / box.width, this.size.height / box.height);
    const middle = middleOf(box);
    const slackX = ((this.size.width - 2 * margin) / scale - box.width) / 2;
    const slackY = ((this.size.height - 2 * margin) / scale - box.height) / 2;
    const inSight =
      Math.abs(this.goal.x - middle.x) <= slackX && Math.abs(this.goal.y - middle.y) <= slackY;
    if (inSight && scale === this.goal.scale) return;
    const whole = this.fitting(bounds);
    this.glide({ ...(scale <= whole.scale ? whole : middle), scale });
    this.#chosenScale = chosen;
    this.isLed = true;
  }

  /** @param {Pose | null} pose */
  isBoundFor(pose) {
    const { x, y, scale } = this.goal;
    return x === pose?.x && y === pose.y && scale === pose.scale;
  }

  /** @type {(east: number, south: number) => void} */
  pan(east, south) {
    const { x, y, scale } = this.pose;
    this.jump({ x: x + east / scale, y: y + south / scale, scale });
  }

  /**
   * Zoom, keeping still whatever is under a point of the screen.
   * @type {(factor: number, about: Point) => void}
   */
  zoom(factor, about) {
    const { scale } = this.#allowed({ ...this.pose, scale: this.pose.scale * factor });
    this.jump({ ...between(this.toBoard(about), this.pose, this.pose.scale / scale), scale });
  }

  /** @param {Pose} pose */
  jump(pose) {
    this.stop();
    this.pose = this.#allowed(pose);
    this.goal = this.pose;
    this.#chosenScale = this.goal.scale;
    this.isLed = false;
    this.#onMove();
  }

  /** @param {Pose} pose */
  glide(pose) {
    if (motionIsReduced() || document.hidden) return this.jump(pose);
    this.stop();
    const from = this.pose;
    const to = this.#allowed(pose);
    const start = performance.now();
    const step = () => {
      const time = Math.min(1, (performance.now() - start) / GLIDE_MS);
      const share = 1 - (1 - time) ** 3;
      const scale = from.scale * (to.scale / from.scale) ** share;
      this.pose = time < 1 ? { ...between(from, to, share), scale } : to;
      if (time < 1) this.#frame = requestAnimationFrame(step);
      this.#onMove();
    };
    this.goal = to;
    this.#chosenScale = to.scale;
    this.isLed = false;
    step();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  /**
   * The board can be neither lost off the edge nor shrunk to a dot.
   * @type {(pose: Pose) => Pose}
   */
  #allowed({ x, y, scale }) {
    const { bounds, spacing } = this.board;
    const farthest = Math.min(0.6 * this.fitting(bounds).scale, 40 / spacing);
    const allowed = clamp(scale, farthest, LARGEST_CELL / spacing);
    const spareX = (0.4 * this.size.width) / allowed;
    const spareY = (0.4 * this.size.height) / allowed;
    return {
      x: clamp(x, bounds.x - spareX, bounds.x + bounds.width + spareX),
      y: clamp(y, bounds.y - spareY, bounds.y + bounds.height + spareY),
      scale: allowed,
    };
  }
}
