/** The characters on the board, and the holds between them. */

/** @import {Cell} from "./atlas.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Shelves} from "./shelves.js" */
/** @import {PiecesView, Point} from "./types.js" */
/** @typedef {{element: SVGGElement, glider: SVGGElement, look: string, at: Point, eido: number}} Piece */

import { t } from "../kit/i18n.js";
import { motionIsReduced } from "./camera.js";
import { pieceColour, pieceLetters } from "./colours.js";
import { holdFigure, PIECE_RADIUS, pieceFigure, statesOf } from "./figures.js";
import { boxAround, clamp, distance, towards } from "./plane.js";
import { line, pair, placed, svg } from "./svg.js";

export class Pieces {
  #holds = svg("g", { "aria-hidden": "true" });
  #figures = svg("g");
  element = svg("g", {}, [this.#holds, this.#figures]);
  /** @type {Map<string, Piece>} `at` is in the board's units. */
  #pieces = new Map();

  /**
   * @param {Scene} scene
   * @param {Shelves} shelves
   * @param {{view: PiecesView, mine: readonly string[], animate: boolean}} state
   */
  paint(scene, shelves, { view, mine, animate }) {
    /** @type {Map<string, Point>} */
    const places = new Map();
    for (const [cell, ids] of gatherings(scene, view)) {
      const { radius, offsets } = arrange(ids, view, scene.cellSize);
      const centre = scene.project(cell.centre);
      const points = offsets.map(({ x, y }) => ({ x: centre.x + x, y: centre.y + y }));
      const standsTall = ids.some(
        (id) => id === view.turn.character || view.characters[id].motion === "air",
      );
      shelves.centre(cell, boxAround(points, radius * (standsTall ? 1.5 : 1.05)));
      ids.forEach((id, index) => {
        const piece = this.#pieceOf(id, cell);
        places.set(id, points[index]);
        dress(piece, id, view, mine.includes(id), radius);
        piece.element.setAttribute("aria-label", describe(id, view));
        piece.element.setAttribute("transform", `translate(${pair(points[index])})`);
        if (animate && piece.eido !== cell.eido.number) {
          glide(piece, scene.project(piece.at), points[index]);
        }
        piece.eido = cell.eido.number;
        piece.element.dataset.at = `${piece.eido}`;
        piece.at = {
          x: cell.centre.x + offsets[index].x / scene.pose.scale,
          y: cell.centre.y + offsets[index].y / scene.pose.scale,
        };
      });
    }
    for (const [id, piece] of this.#pieces) {
      if (places.has(id)) continue;
      piece.element.remove();
      this.#pieces.delete(id);
    }
    this.#holds.replaceChildren(...holds(view, places));
  }

  /** @type {(id: string, cell: Cell) => Piece} */
  #pieceOf(id, cell) {
    const known = this.#pieces.get(id);
    if (known) return known;
    const glider = svg("g", { "aria-hidden": "true" });
    const element = svg("g", { class: "chart-piece", role: "img", "data-character": id }, [glider]);
    const piece = { element, glider, look: "", at: cell.centre, eido: cell.eido.number };
    this.#pieces.set(id, piece);
    this.#figures.append(element);
    return piece;
  }
}

/**
 * Who is in each cell, those in one grapple next to each other.
 * @type {(scene: Scene, view: PiecesView) => Map<Cell, string[]>}
 */
function gatherings(scene, view) {
  /** @type {Map<Cell, string[]>} */
  const gathered = new Map();
  const seen = new Set();
  /** @param {string} id */
  const gather = (id) => {
    const cell = scene.atlas.byNumber.get(view.characters[id]?.eido);
    if (!cell || seen.has(id)) return;
    seen.add(id);
    gathered.set(cell, [...(gathered.get(cell) ?? []), id]);
    view.characters[id].grappling.forEach(gather);
  };
  Object.keys(view.characters).forEach(gather);
  return gathered;
}

/**
 * Pieces that share an Eido stand in a ring, so that a hold between any two can be seen.
 * @type {(ids: string[], view: PiecesView, cellSize: number) => {radius: number, offsets: Point[]}}
 */
function arrange(ids, view, cellSize) {
  const origin = { x: 0, y: 0 };
  if (ids.length === 1) return { radius: clamp(cellSize * 0.2, 12, 24), offsets: [origin] };
  const hasHolds = ids.some((id) => view.characters[id].grappling.length > 0);
  const ringPerRadius = (hasHolds ? 1.5 : 1.12) / Math.sin(Math.PI / ids.length);
  const radius = clamp((cellSize * 0.5) / (ringPerRadius + 1), ids.length > 4 ? 10 : 11.5, 22);
  const offsets = ids.map((_, index) => {
    const angle = Math.PI / 2 + ((2 * index + 1) * Math.PI) / ids.length;
    return towards(origin, angle, radius * ringPerRadius);
  });
  return { radius, offsets };
}

/** @type {(piece: Piece, id: string, view: PiecesView, mine: boolean, radius: number) => void} */
function dress(piece, id, view, mine, radius) {
  const look = {
    colour: pieceColour(view, id),
    letters: pieceLetters(view, id),
    states: statesOf(view.characters[id]),
    turn: view.turn.character === id,
    npc: view.sheets[id]?.npc,
    mine,
  };
  const summary = JSON.stringify([look, radius]);
  if (piece.look === summary) return;
  piece.look = summary;
  piece.element.dataset.states = [...look.states, ...(look.turn ? ["turn"] : [])].join(" ");
  piece.glider.replaceChildren(placed({ x: 0, y: 0 }, [pieceFigure(look)], radius / PIECE_RADIUS));
}

/**
 * The piece is already in its new place, and is eased in from the old one. So drawing the chart
 * again on the way does not upset it.
 * @type {(piece: Piece, from: Point, to: Point) => void}
 */
function glide(piece, from, to) {
  if (motionIsReduced()) return;
  const east = from.x - to.x;
  const south = from.y - to.y;
  piece.glider.animate(
    [
      { transform: `translate(${east}px, ${south}px)` },
      { transform: `translate(${east / 2}px, ${south / 2 - 10}px) scale(1.2)` },
      { transform: "none" },
    ],
    { duration: clamp(400 + distance(from, to), 500, 900), easing: "ease-in-out" },
  );
}

/** @type {(view: PiecesView, places: Map<string, Point>) => SVGElement[]} */
function holds(view, places) {
  return [...places].flatMap(([id, from]) =>
    view.characters[id].grappling.flatMap((other) => {
      const to = places.get(other);
      if (!to || other < id) return [];
      const isPin =
        view.characters[id].pinned_by === other || view.characters[other].pinned_by === id;
      return [holdFigure(line([from, to]), isPin)];
    }),
  );
}

/**
 * A piece in words: all that its drawing shows.
 * @type {(id: string, view: PiecesView) => string}
 */
export function describe(id, view) {
  const character = view.characters[id];
  /** @param {string} whose */
  const nameOf = (whose) => view.sheets[whose]?.name || whose;
  const states = statesOf(character).map((state) => {
    if (state === "pinned")
      return t("chart.pinned_by", { name: nameOf(character.pinned_by ?? "") });
    if (state !== "grappling") return t(`chart.state.${state}`);
    return t("chart.grappling_with", { names: character.grappling.map(nameOf).join(", ") });
  });
  const turn = view.turn.character === id ? [t("chart.turn")] : [];
  const place = `${nameOf(id)}, ${t("chart.eido", { number: character.eido })}`;
  return [place, ...states, ...turn].join(". ");
}
