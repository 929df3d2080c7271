/**
 * The sheet that the chart is drawn on. While the camera moves, the finished sheet is only slid and
 * stretched, which costs the same for any board. It is drawn again when the camera rests.
 */

/** @import {Atlas} from "./atlas.js" */

import { Camera } from "./camera.js";
import { OVERSCAN, Scene } from "./scene.js";
import { svg } from "./svg.js";

// Counted in frames: by the clock, a slow device would take each slow frame for a rest, draw
// again, and so make the next frame slow too.
const FRAMES_OF_REST = 8;
const LEAST_MOVES_BETWEEN_DRAWINGS = 45;

export class Stage {
  surface = document.createElement("div");
  ground = svg("svg", { class: "chart-ground", "aria-hidden": "true" });
  overlay = svg("svg", { class: "chart-overlay", role: "presentation" });
  camera = new Camera(() => this.#slide());
  /** @type {Atlas | null} */
  atlas = null;
  /** @type {Scene | null} */
  scene = null;
  #sheet = document.createElement("div");
  #restFrame = 0;
  #movesSinceDrawing = 0;
  #paint;

  /** @param {(scene: Scene) => void} paint */
  constructor(paint) {
    this.#paint = paint;
    this.surface.className = "chart-surface";
    this.#sheet.className = "chart-sheet";
    this.#sheet.style.setProperty("--overscan", `${OVERSCAN}px`);
    this.#sheet.append(this.ground, this.overlay);
    this.surface.append(this.#sheet);
  }

  draw() {
    const { pose, size } = this.camera;
    cancelAnimationFrame(this.#restFrame);
    if (!this.atlas || !size.width || !size.height) return;
    const extent = `${size.width + 2 * OVERSCAN} ${size.height + 2 * OVERSCAN}`;
    for (const layer of [this.ground, this.overlay]) {
      layer.setAttribute("viewBox", `${-OVERSCAN} ${-OVERSCAN} ${extent}`);
    }
    this.scene = new Scene(this.atlas, pose, size);
    this.#paint(this.scene);
    this.#sheet.style.transform = "";
    this.#movesSinceDrawing = 0;
  }

  stop() {
    this.camera.stop();
    cancelAnimationFrame(this.#restFrame);
  }

  /** @param {number} frames */
  #drawAfter(frames) {
    cancelAnimationFrame(this.#restFrame);
    if (frames === 0) this.draw();
    else this.#restFrame = requestAnimationFrame(() => this.#drawAfter(frames - 1));
  }

  #slide() {
    this.#drawAfter(FRAMES_OF_REST);
    this.#movesSinceDrawing++;
    if (!this.scene) return;
    const { pose, size } = this.camera;
    const stretch = pose.scale / this.scene.pose.scale;
    const east = (this.scene.pose.x - pose.x) * pose.scale;
    const south = (this.scene.pose.y - pose.y) * pose.scale;
    this.#sheet.style.transform = `translate(${east}px, ${south}px) scale(${stretch})`;

    /** @type {(shift: number, length: number) => boolean} */
    const bares = (shift, length) =>
      Math.abs(shift) + length / 2 > stretch * (length / 2 + OVERSCAN);
    const isSpent = stretch > 2 || bares(east, size.width) || bares(south, size.height);
    if (isSpent && this.#movesSinceDrawing > LEAST_MOVES_BETWEEN_DRAWINGS) this.draw();
  }
}
