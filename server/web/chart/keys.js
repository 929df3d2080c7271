/** The keyboard on the chart. */

/** @import {Camera} from "./camera.js" */

/**
 * @typedef {object} Listener
 * @property {(eido: number, angle: number) => void} step To the next Eido that can be picked.
 * @property {(eido: number) => void} goTo
 * @property {(eido: number | null) => void} press Null is the middle of the chart.
 * @property {(factor: number) => void} zoom
 * @property {() => void} fit
 */

import { targetOf } from "./targets.js";

export const ZOOM_STEP = 1.5;
const PAN_PIXELS = 70;
const TYPING_PAUSE_MS = 900;
const ANGLES = new Map([
  ["ArrowRight", 0],
  ["ArrowDown", Math.PI / 2],
  ["ArrowLeft", Math.PI],
  ["ArrowUp", -Math.PI / 2],
]);

/** @type {(surface: HTMLElement, camera: Camera, listener: Listener) => void} */
export function listenForKeys(surface, camera, listener) {
  let typed = "";
  let typedAt = 0;

  /** @param {KeyboardEvent} event */
  function typeDigit({ key, timeStamp }) {
    typed = timeStamp - typedAt < TYPING_PAUSE_MS ? typed + key : key;
    typedAt = timeStamp;
    listener.goTo(Number(typed));
  }

  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const eido = targetOf(event);
    const angle = ANGLES.get(key);
    if (/^\d$/.test(key)) typeDigit(event);
    else if (angle !== undefined && eido !== null && !event.shiftKey) listener.step(eido, angle);
    else if (angle !== undefined) {
      camera.pan(PAN_PIXELS * Math.cos(angle), PAN_PIXELS * Math.sin(angle));
    } else if (key === "Enter" || key === " ") {
      typed = "";
      if (!event.repeat) listener.press(eido);
    } else if (key === "+" || key === "=") listener.zoom(ZOOM_STEP);
    else if (key === "-") listener.zoom(1 / ZOOM_STEP);
    else if (key === "Home") listener.fit();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
