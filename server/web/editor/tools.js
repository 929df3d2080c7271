/** What a tap and a drag on the chart do with each tool. */

/** @import {Scene} from "../chart/scene.js" */
/** @import {Drag, Point} from "../chart/types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Eido} from "./draft.js" */
/** @typedef {{from: Point, to: Point, painted: number[]}} Stroke A drag that is under way. */

import { between, distance } from "../chart/plane.js";
import { t } from "../kit/i18n.js";
import { nextNumber } from "./draft.js";
import * as edits from "./edits.js";
import { sketch } from "./sketch.js";

/** How near to an Eido's centre, in pixels, counts as on it. */
const GRIP = 20;

export class Tools {
  /** @type {Stroke | null} */
  #stroke = null;
  /** @type {Scene | null} */
  #scene = null;
  #desk;
  #repaint;

  /**
   * @param {Desk} desk
   * @param {() => void} repaint
   */
  constructor(desk, repaint) {
    this.#desk = desk;
    this.#repaint = repaint;
  }

  /** @param {Scene} scene */
  paint(scene) {
    this.#scene = scene;
    return sketch(scene, this.#desk, this.#stroke);
  }

  /** @type {(point: Point, number: number | null) => void} */
  tap(point, number) {
    const desk = this.#desk;
    const eido = desk.eido(number);
    const isTaken = eido && (eido.outline?.length || this.#grips(eido, point));
    if (desk.tool === "add" && !isTaken) {
      desk.selected = nextNumber(desk.draft.eidos);
      desk.edit(edits.addEido(desk.draft, point, desk.terrain));
    } else if (eido) useOn(desk, eido);
    else desk.choose({ selected: null });
  }

  /** @type {(point: Point, number: number | null) => Drag | null} */
  grab(point, number) {
    const desk = this.#desk;
    const eido = desk.eido(number);
    if (!eido) return null;
    const gripped = this.#grips(eido, point);
    if (desk.tool === "select" && gripped) {
      return this.#drag(eido, ({ to }) => {
        desk.selected = eido.number;
        desk.edit(edits.moveEido(desk.draft, eido, to));
      });
    }
    if (desk.tool === "link" || (desk.tool === "add" && gripped)) {
      return this.#drag(eido, ({ to }) => {
        const other = this.#eidoAt(to);
        if (other === undefined || other === eido.number) return;
        desk.edit(edits.toggleLink(desk.draft, eido, other));
      });
    }
    if (desk.tool !== "paint") return null;
    return this.#drag(eido, ({ painted }) =>
      desk.edit(edits.changeEidos(desk.draft, painted, { terrain: desk.terrain })),
    );
  }

  /** @type {(eido: Eido, finish: (stroke: Stroke) => void) => Drag} */
  #drag(eido, finish) {
    /** @type {Stroke} */
    const stroke = { from: eido, to: eido, painted: [] };
    const cancel = () => {
      this.#stroke = null;
      this.#repaint();
    };
    /** @param {Point} to */
    const move = (to) => {
      if (this.#desk.tool === "paint") {
        stroke.painted = [...new Set([...stroke.painted, ...this.#crossed(stroke.to, to)])];
      }
      stroke.to = to;
      this.#stroke = stroke;
      this.#repaint();
    };
    return {
      move,
      cancel,
      drop(to) {
        move(to);
        cancel();
        finish(stroke);
      },
    };
  }

  /**
   * A quick hand passes several Eidos between two reports of the pointer.
   * @type {(from: Point, to: Point) => number[]}
   */
  #crossed(from, to) {
    const steps = 1 + Math.floor((distance(from, to) * (this.#scene?.pose.scale ?? 0)) / 4);
    const points = Array.from({ length: steps + 1 }, (_, step) => between(from, to, step / steps));
    return points.flatMap((point) => this.#eidoAt(point) ?? []);
  }

  /** @param {Point} point */
  #eidoAt(point) {
    return this.#scene?.atlas.cellAt(point)?.eido.number;
  }

  /** @type {(eido: Eido, point: Point) => boolean} */
  #grips(eido, point) {
    if (!this.#scene) return false;
    const { pose, atlas } = this.#scene;
    return distance(eido, point) < Math.min(GRIP / pose.scale, atlas.spacing / 3);
  }
}

/** @type {(desk: Desk, eido: Eido) => void} */
function useOn(desk, eido) {
  const { draft, character } = desk;
  const { number } = eido;
  const sheet = draft.characters.at(character);
  switch (desk.tool) {
    case "select":
    case "add":
      return desk.choose({ selected: number, tab: "board" });
    case "link": {
      const from = desk.eido(desk.selected);
      desk.choose({ selected: from ? null : number });
      if (from && from !== eido) desk.edit(edits.toggleLink(draft, from, number));
      return;
    }
    case "paint":
      return desk.edit(edits.changeEidos(draft, [number], { terrain: desk.terrain }));
    case "number":
      desk.selected = desk.nextNumber++;
      return desk.edit(edits.renumber(draft, number, desk.selected));
    case "character":
      if (sheet) return desk.edit(edits.changeCharacter(draft, character, { eido: number }));
      return addCharacter(desk, number);
    case "home": {
      const home = sheet?.home === number ? null : number;
      if (sheet) desk.edit(edits.changeCharacter(draft, character, { home }));
      return;
    }
    case "coin":
      return desk.edit(edits.toggleCoin(draft, number));
    case "erase":
      return desk.edit(edits.removeEido(draft, number));
  }
}

/** @type {(desk: Desk, eido: number | null) => void} */
export function addCharacter(desk, eido) {
  desk.character = desk.draft.characters.length;
  const name = t("editor.character.default_name", { number: desk.character + 1 });
  desk.edit(edits.addCharacter(desk.draft, name, eido));
}
