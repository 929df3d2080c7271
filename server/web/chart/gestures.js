/** The mouse, the wheel and fingers on the chart. */

/** @import {Camera} from "./camera.js" */
/** @import {Drag, Point} from "./types.js" */

/**
 * Points are in pixels from the chart's corner.
 * @typedef {object} Listener
 * @property {(point: Point, event: MouseEvent) => void} tap
 * @property {(point: Point | null) => void} hover
 * @property {(point: Point) => Drag | null} grab Null leaves the drag to pan the chart.
 */

import { between, clamp, distance } from "./plane.js";

const TAP_SLACK = 7;

/** @type {(surface: HTMLElement, camera: Camera, listener: Listener) => void} */
export function listenForGestures(surface, camera, listener) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Drag | null} */
  let drag = null;
  let moved = false;

  /** @param {MouseEvent} event */
  function pointOf(event) {
    const corner = surface.getBoundingClientRect();
    return { x: event.clientX - corner.left, y: event.clientY - corner.top };
  }

  /** @type {(last: Point, point: Point, other: Point) => void} */
  function pinch(last, point, other) {
    camera.pan((last.x - point.x) / 2, (last.y - point.y) / 2);
    camera.zoom(distance(point, other) / (distance(last, other) || 1), between(point, other));
  }

  /** @param {PointerEvent} event */
  function release(event) {
    pointers.delete(event.pointerId);
    if (pointers.size === 0) camera.isHeld = false;
  }

  function cancelDrag() {
    drag?.cancel();
    drag = null;
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    moved = pointers.size > 1;
    cancelDrag();
  });

  surface.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (event.buttons === 0) release(event);
    const last = pointers.get(event.pointerId);
    if (!last) return listener.hover(point);
    if (!moved) {
      if (distance(last, point) < TAP_SLACK) return;
      moved = true;
      surface.setPointerCapture(event.pointerId);
      drag = event.buttons === 1 ? listener.grab(last) : null;
    }
    pointers.set(event.pointerId, point);
    camera.isHeld = true;
    const other = [...pointers.values()].find((held) => held !== point);
    if (other) pinch(last, point, other);
    else if (drag) drag.move(camera.toBoard(point));
    else camera.pan(last.x - point.x, last.y - point.y);
  });

  surface.addEventListener("pointerup", (event) => {
    release(event);
    drag?.drop(camera.toBoard(pointOf(event)));
    drag = null;
  });

  surface.addEventListener("pointercancel", (event) => {
    release(event);
    cancelDrag();
  });

  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") listener.hover(null);
  });

  surface.addEventListener("click", (event) => {
    // A screen reader's click has no pointer before it, and a `detail` of 0.
    if (!moved || event.detail === 0) listener.tap(pointOf(event), event);
  });

  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
      const pace = event.ctrlKey ? 0.01 : 0.002;
      camera.zoom(Math.exp(clamp(-pixels * pace, -0.4, 0.4)), pointOf(event));
    },
    { passive: false },
  );
}
