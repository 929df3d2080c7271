/** The board as a chart that can be panned, zoomed and picked from. */

/** @import {Board, Marks, PiecesView, Point, Tool} from "./types.js" */

/**
 * @typedef {object} ChartOptions
 * @property {(eido: number) => void} [onPick]
 * @property {(id: string) => void} [onPickCharacter]
 * @property {Tool} [tool] Takes every tap, and any drag that it wants.
 */

import { h } from "../kit/dom.js";
import { onLanguage, t } from "../kit/i18n.js";
import { own } from "../kit/lookup.js";
import { survey } from "./atlas.js";
import { listenForGestures } from "./gestures.js";
import { Ground } from "./ground.js";
import { listenForKeys } from "./keys.js";
import { legend, zoomButtons } from "./legend.js";
import { litEidos } from "./marks.js";
import { Overlay } from "./overlay.js";
import { boxAround, cornersOf } from "./plane.js";
import { Stage } from "./stage.js";
import { targetOf } from "./targets.js";

export { pieceColour, pieceLetters } from "./colours.js";

/** The sizes of a cell, in pixels, at which it can be read, tapped, and hold dice. */
const LEGIBLE_CELL = 26;
const TAPPABLE_CELL = 44;
const ROOMY_CELL = 125;
/** The legend and the zoom buttons cover this much of the edge, in pixels. */
const COVERED_EDGE = 50;

/**
 * Draw a board that fills `container`. The page links `chart/chart.css` and loads its messages.
 * @param {HTMLElement} container
 * @param {ChartOptions} [options]
 */
export function createChart(container, options = {}) {
  return new Chart(container, options);
}

export class Chart {
  #stage = new Stage((scene) => {
    this.#ground.paint(scene, !this.#options.tool);
    this.#overlay.paint(scene);
  });
  #ground = new Ground(this.#stage.ground);
  #zoomButtons = h("div", { class: "chart-zoom" });
  #legend = h("details", { class: "chart-legend" });
  #card = h("div", { class: "chart-card", role: "status", hidden: true });
  #root = h("div", { class: "chart" }, this.#stage.surface, this.#card);
  #resizes = new ResizeObserver(() => this.#resize());
  #stopTranslating = onLanguage(() => this.#translate());
  /** @type {Board | null} */
  #board = null;
  /** @type {import("./camera.js").Pose | null} The pose that the chart last chose by itself. */
  #opening = null;
  #needsOpening = true;
  #isRepaintDue = false;
  /** The Eidos of the marks that were last brought into sight. */
  #revealed = "";
  /** @type {readonly number[]} */
  #followed = [];
  #options;
  #overlay;

  /**
   * @param {HTMLElement} container
   * @param {ChartOptions} options
   */
  constructor(container, options) {
    this.#options = options;
    this.#overlay = new Overlay(this.#stage, this.#card, options.tool);
    this.#root.append(this.#zoomButtons, this.#legend);
    this.#listen();
    this.#translate();
    container.append(this.#root);
    this.#resizes.observe(this.#root);
  }

  /** The board's geometry, once there is a board. */
  get atlas() {
    return this.#stage.atlas;
  }

  /**
   * @param {Board} board
   * @param {string | null} [pictureUrl]
   * @param {{keepView?: boolean}} [how]
   */
  setBoard(board, pictureUrl = null, { keepView = false } = {}) {
    this.#ground.setPicture(board.picture, pictureUrl);
    if (board === this.#board) return;
    this.#board = board;
    this.#stage.atlas = survey(board);
    this.#stage.camera.board = this.#stage.atlas;
    this.#stage.scene = null;
    if (keepView) this.#opening = null;
    else this.#needsOpening = true;
    this.#repaint();
  }

  /**
   * @param {PiecesView} view
   * @param {{mine?: readonly string[], animate?: boolean}} [how]
   */
  setPieces(view, { mine = [], animate = false } = {}) {
    this.#overlay.view = view;
    this.#overlay.mine = mine;
    this.#overlay.animate ||= animate;
    this.#repaint();
  }

  /** @param {Marks} marks These replace all earlier marks. */
  setMarks(marks) {
    this.#overlay.marks = marks;
    this.#repaint();
  }

  /** @param {number} eido Brought into sight, if it is not. */
  focus(eido) {
    queueMicrotask(() => this.#show([eido], this.#revealed ? null : 0));
  }

  /**
   * Brings these Eidos into sight, and keeps them there until the reader moves the chart.
   * @param {readonly number[]} eidos
   * @param {{unlessMoved?: boolean}} [how] Whether to leave a chart that the reader has moved.
   */
  follow(eidos, { unlessMoved = false } = {}) {
    this.#followed = eidos;
    if (!unlessMoved || this.#stage.camera.isLed) queueMicrotask(() => this.#showFollowed());
  }

  destroy() {
    this.#resizes.disconnect();
    this.#stopTranslating();
    this.#stage.stop();
    this.#root.remove();
  }

  /** Several changes in a row are drawn once. */
  #repaint() {
    if (this.#isRepaintDue) return;
    this.#isRepaintDue = true;
    queueMicrotask(() => {
      this.#isRepaintDue = false;
      if (this.#needsOpening) this.#open();
      if (this.#stage.scene) this.#overlay.paint(this.#stage.scene);
      else this.#stage.draw();
      this.#revealMarks();
    });
  }

  #resize() {
    const { camera } = this.#stage;
    const { clientWidth: width, clientHeight: height } = this.#root;
    if (!width || !height) return;
    camera.size = { width, height };
    const isUnmoved = this.#needsOpening || camera.isBoundFor(this.#opening);
    if (isUnmoved) this.#open();
    this.#stage.draw();
    if (isUnmoved) {
      this.#revealed = "";
      this.#revealMarks();
    }
    if (isUnmoved || camera.isLed) this.#showFollowed();
  }

  /** Show the whole board if it can then be read, or else the reader's part of it. */
  #open() {
    const { atlas, camera } = this.#stage;
    if (!atlas || !camera.size.width) return;
    const { view, mine, origin } = this.#overlay;
    const whole = camera.fitting(atlas.bounds);
    const eido = (mine.length === 1 && view && own(view.characters, mine[0])?.eido) || origin;
    const cell = eido === null ? undefined : atlas.byNumber.get(eido);
    const isLegible = whole.scale * atlas.spacing >= LEGIBLE_CELL;
    camera.jump(
      isLegible || !cell ? whole : { ...cell.centre, scale: TAPPABLE_CELL / atlas.spacing },
    );
    this.#opening = camera.goal;
    this.#needsOpening = false;
    this.#stage.scene = null;
  }

  #revealMarks() {
    const { marks, origin } = this.#overlay;
    const faces = (marks.faces ?? []).map(({ eido }) => eido);
    const eidos = [...litEidos(marks), ...faces];
    if (this.#options.tool || `${eidos}` === this.#revealed) return;
    this.#revealed = `${eidos}`;
    if (faces.length > 0) this.#show([...eidos, origin ?? faces[0]], ROOMY_CELL);
    else if (eidos.length > 0) this.#show(eidos, TAPPABLE_CELL);
    else if (origin !== null && this.#stage.camera.isOnLoan) this.#show([origin], 0);
  }

  #showFollowed() {
    // Marks that have been brought into sight keep their zoom.
    if (this.#revealed) this.#show(this.#followed, null);
    else this.#show(this.#followed, 0, COVERED_EDGE);
  }

  /** @type {(eidos: readonly number[], cellSize: number | null, margin?: number) => void} */
  #show(eidos, cellSize, margin) {
    const { camera, scene } = this.#stage;
    const corners = (scene?.cellsOf(eidos) ?? []).flatMap((cell) => cornersOf(cell.box));
    if (corners.length > 0) camera.reveal(boxAround(corners), cellSize, margin);
  }

  #translate() {
    const { surface } = this.#stage;
    surface.tabIndex = 0;
    surface.setAttribute("role", "application");
    surface.setAttribute("aria-label", t("chart.label"));
    surface.setAttribute("aria-description", t("chart.keys"));
    this.#zoomButtons.replaceChildren(...zoomButtons({ zoom: this.#zoom, fit: this.#fit }));
    this.#legend.replaceChildren(...legend());
    this.#repaint();
  }

  /** @param {number} factor */
  #zoom = (factor) => {
    const { camera } = this.#stage;
    camera.glide({ ...camera.goal, scale: camera.goal.scale * factor });
  };

  #fit = () => {
    const { camera } = this.#stage;
    camera.glide(camera.fitting(camera.board.bounds));
  };

  #listen() {
    const { surface, camera } = this.#stage;
    const { targets } = this.#overlay;
    /** @param {Point} point */
    const eidoAt = (point) => this.atlas?.cellAt(camera.toBoard(point))?.eido.number ?? null;
    listenForGestures(surface, camera, {
      hover: (point) => this.#inspect(point && eidoAt(point)),
      grab: (point) => this.#options.tool?.grab(camera.toBoard(point), eidoAt(point)) ?? null,
      tap: (point, event) => {
        const piece = event.target instanceof Element && event.target.closest(".chart-piece");
        if (piece) this.#options.onPickCharacter?.(piece.getAttribute("data-character") ?? "");
        // The second click of a double click is not a second pick.
        if (event.detail > 1 && !this.#options.tool) return;
        this.#pick(camera.toBoard(point), targetOf(event) ?? eidoAt(point));
      },
    });
    listenForKeys(surface, camera, {
      zoom: this.#zoom,
      fit: this.#fit,
      goTo: (eido) => this.#goTo(eido),
      step: (eido, angle) => {
        const from = this.atlas?.byNumber.get(eido);
        this.#goTo((from && targets.towards(from, angle))?.eido.number ?? eido);
      },
      press: (eido) => {
        const cell = eido === null ? undefined : this.atlas?.byNumber.get(eido);
        if (cell) this.#pick(cell.centre, eido);
        else if (!this.#options.tool) targets.focusCurrent();
        else this.#pick(camera.pose, this.atlas?.cellAt(camera.pose)?.eido.number ?? null);
      },
    });
    this.#root.addEventListener("focusin", (event) => {
      const eido = targetOf(event);
      if (eido === null || !document.activeElement?.matches(":focus-visible")) return;
      this.#inspect(eido);
      this.#show([eido], null);
    });
    surface.addEventListener("focusout", () => this.#inspect(null));
    this.#root.classList.toggle("chart-with-tool", this.#options.tool !== undefined);
  }

  /** @type {(point: Point, eido: number | null) => void} */
  #pick(point, eido) {
    const { tool, onPick } = this.#options;
    const isPickable = this.#overlay.targets.cells.some((cell) => cell.eido.number === eido);
    this.#inspect(isPickable && !tool ? null : eido);
    if (tool) tool.tap(point, eido);
    else if (isPickable && eido !== null) onPick?.(eido);
  }

  /** @param {number} eido */
  #goTo(eido) {
    const { scene, surface } = this.#stage;
    const { targets } = this.#overlay;
    if (!scene?.atlas.byNumber.has(eido)) return;
    targets.current = eido;
    this.#overlay.paint(scene);
    if (targets.current === eido) targets.focusCurrent();
    else surface.focus({ preventScroll: true });
    this.#inspect(eido);
    this.#show([eido], null);
  }

  /** @param {number | null} eido */
  #inspect(eido) {
    if (eido === this.#overlay.inspected) return;
    this.#overlay.inspected = eido;
    if (this.#stage.scene) this.#overlay.paintInspection(this.#stage.scene);
  }
}
