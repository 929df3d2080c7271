/** Homes, coins and items that lie in an Eido. */

/** @import {Scene} from "./scene.js" */
/** @import {Shelves} from "./shelves.js" */
/** @import {PiecesView} from "./types.js" */
/** @typedef {{kind: string, eido: number, words: string, draw: () => SVGElement}} Thing */

import { t } from "../kit/i18n.js";
import { pieceColour } from "./colours.js";
import { coinFigure, homeFigure, itemFigure } from "./figures.js";
import { clamp } from "./plane.js";
import { placed } from "./svg.js";

const MOST_IN_A_ROW = 8;

/** @type {(view: PiecesView) => Thing[]} */
export function thingsOf(view) {
  /** @type {Thing[]} */
  const things = [];
  for (const [id, { name, home }] of Object.entries(view.sheets)) {
    if (home === null) continue;
    const draw = () => homeFigure(pieceColour(view, id));
    things.push({
      kind: "home",
      eido: home,
      words: t("chart.home_of", { name: name || id }),
      draw,
    });
  }
  for (const { state, eido } of view.coins) {
    if (state !== "hidden" || eido === null) continue;
    things.push({
      kind: "hidden-coin",
      eido,
      words: t("chart.hidden_coin"),
      draw: () => coinFigure(true),
    });
  }
  for (const { name, coin, eido } of view.lying) {
    if (coin)
      things.push({ kind: "coin", eido, words: t("chart.coin"), draw: () => coinFigure(false) });
    else things.push({ kind: "item", eido, words: name, draw: itemFigure });
  }
  return things;
}

/** @type {(scene: Scene, shelves: Shelves, things: Thing[]) => SVGElement[]} */
export function thingFigures(scene, shelves, things) {
  const scale = clamp(scene.cellSize / 90, 0.8, 1.4);
  return scene.cellsOf([...new Set(things.map((thing) => thing.eido))]).flatMap((cell) => {
    const row = things.filter((thing) => thing.eido === cell.eido.number).slice(0, MOST_IN_A_ROW);
    const step = clamp((scene.cellSize * 0.7) / row.length, 8, 19 * scale);
    const middle = shelves.below(cell, step * row.length, 16 * scale);
    return row.map((thing, index) => {
      const x = middle.x + (index - (row.length - 1) / 2) * step;
      const figure = placed({ x, y: middle.y }, [thing.draw()], scale);
      figure.dataset.thing = thing.kind;
      figure.dataset.at = `${thing.eido}`;
      return figure;
    });
  });
}
