/** A button over each Eido that can be picked. Together they are one stop of the Tab key. */

/** @import {Cell} from "./atlas.js" */
/** @import {Scene} from "./scene.js" */

import { bearing, distance } from "./plane.js";
import { svg } from "./svg.js";

/** Past this many, only those nearest the middle get a button. A click finds the rest by place. */
const MOST_BUTTONS = 400;

export class Targets {
  element = svg("g");
  /** @type {readonly Cell[]} */
  cells = [];
  /** @type {Map<number, SVGElement>} */
  #buttons = new Map();
  /** @type {number | null} */
  current = null;
  #surface;

  /** @param {HTMLElement} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /**
   * Buttons are kept from one drawing to the next, and so is the focus.
   * @type {(scene: Scene, nameOf: (cell: Cell) => string) => void}
   */
  paint(scene, nameOf) {
    const shown = this.#nearest(scene);
    const numbers = new Set(shown.map((cell) => cell.eido.number));
    if (this.current === null || !numbers.has(this.current)) {
      this.current = shown[0]?.eido.number ?? null;
    }
    for (const [number, button] of this.#buttons) {
      if (numbers.has(number)) continue;
      this.#buttons.delete(number);
      // The keyboard stays on the chart when the Eido that it was on goes dark.
      if (button === document.activeElement) this.#surface.focus({ preventScroll: true });
      button.remove();
    }
    for (const cell of shown) {
      const button = this.#buttonOf(cell.eido.number);
      button.setAttribute("d", scene.outline(cell));
      button.setAttribute("aria-label", nameOf(cell));
      button.setAttribute("tabindex", cell.eido.number === this.current ? "0" : "-1");
    }
  }

  focusCurrent() {
    if (this.current !== null) this.#buttons.get(this.current)?.focus({ preventScroll: true });
  }

  /**
   * The nearest target in a direction. One straight ahead is preferred to one off to the side.
   * @type {(from: Cell, angle: number) => Cell | undefined}
   */
  towards(from, angle) {
    let best;
    let lowest = Infinity;
    for (const cell of this.cells) {
      const ahead = Math.cos(bearing(from.centre, cell.centre) - angle);
      const cost = distance(from.centre, cell.centre) / ahead ** 2;
      if (cell === from || ahead < 0.1 || cost >= lowest) continue;
      best = cell;
      lowest = cost;
    }
    return best;
  }

  /** @param {Scene} scene */
  #nearest(scene) {
    if (this.cells.length <= MOST_BUTTONS) return this.cells;
    return this.cells
      .map((cell) => ({
        cell,
        away: cell.eido.number === this.current ? 0 : distance(cell.centre, scene.pose),
      }))
      .sort((one, other) => one.away - other.away)
      .slice(0, MOST_BUTTONS)
      .map(({ cell }) => cell);
  }

  /** @param {number} number */
  #buttonOf(number) {
    const known = this.#buttons.get(number);
    if (known) return known;
    const button = svg("path", { class: "chart-target", role: "button", "data-eido": number });
    this.#buttons.set(number, button);
    this.element.append(button);
    return button;
  }
}

/**
 * The Eido whose button an event came from.
 * @param {Event} event
 */
export function targetOf({ target }) {
  const number = target instanceof SVGElement ? target.dataset.eido : undefined;
  return number === undefined ? null : Number(number);
}
