/**
 * The sheet that the chart is drawn on. While the camera moves, the finished sheet is only slid and
 * stretched, which costs the same for any board. It is drawn again when the camera rests.
 */

/** @import {Atlas} from "./atlas.js" */

import { Camera } from "./camera.js";
import { OVERSCAN, Scene } from "./scene.js";
import { svg } from "./svg.js";

const REST_MS = 120;
const LEAST_MS_BETWEEN_DRAWINGS = 600;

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
  #restTimer = 0;
  #drawnAt = 0;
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
    clearTimeout(this.#restTimer);
    if (!this.atlas || !size.width || !size.height) return;
    const extent = `${size.width + 2 * OVERSCAN} ${size.height + 2 * OVERSCAN}`;
    for (const layer of [this.ground, this.overlay]) {
      layer.setAttribute("viewBox", `${-OVERSCAN} ${-OVERSCAN} ${extent}`);
    }
    this.scene = new Scene(this.atlas, pose, size);
    this.#paint(this.scene);
    this.#sheet.style.transform = "";
    this.#drawnAt = performance.now();
  }

  stop() {
    this.camera.stop();
    clearTimeout(this.#restTimer);
  }

  #slide() {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.draw(), REST_MS);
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
    if (isSpent && performance.now() - this.#drawnAt > LEAST_MS_BETWEEN_DRAWINGS) this.draw();
  }
}
