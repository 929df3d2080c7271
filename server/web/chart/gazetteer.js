/** An Eido in words, for the card on the chart and for screen readers. */

/** @import {Cell} from "./atlas.js" */
/** @import {Marks, PiecesView} from "./types.js" */

import { h } from "../kit/dom.js";
import { percent, t } from "../kit/i18n.js";
import { describe } from "./pieces.js";
import { terrainIcon } from "./terrain.js";
import { thingsOf } from "./things.js";

const MOST_NEIGHBOURS = 20;

/** @param {Cell} cell */
function headline({ eido }) {
  return [t("chart.eido", { number: eido.number }), eido.name].filter(Boolean).join(", ");
}

/** @param {Cell} cell */
export function buttonName(cell) {
  return `${headline(cell)}, ${t(`chart.terrain.${cell.eido.terrain}`)}`;
}

/** @type {(cell: Cell, view: PiecesView | null, marks: Marks) => HTMLElement[]} */
export function card(cell, view, { faces = [], forecast = [], shaded = [] }) {
  const { number, terrain, region } = cell.eido;
  const around = cell.neighbours.map(({ eido }) => eido.number).sort((one, other) => one - other);
  const numbers = around.length > MOST_NEIGHBOURS ? [around[0], "…", around.at(-1)] : around;
  const leading = faces.filter(({ eido }) => eido === number).map(({ face }) => face);
  const chance = forecast.find(({ eido }) => eido === number)?.chance;
  const lines = [
    [t(`chart.terrain.${terrain}`), region].filter(Boolean).join(" · "),
    around.length > 0 && t("chart.neighbours", { numbers: numbers.join(", ") }),
    ...(view ? contents(number, view) : []),
    leading.length > 0 && t("chart.faces", { faces: leading.join(", ") }),
    chance && `${t("chart.chance")}: ${percent(chance.value)}`,
    shaded.includes(number) && t("chart.shaded"),
  ];
  return [
    h("strong", {}, terrainIcon(terrain), headline(cell)),
    ...lines.filter(Boolean).map((words) => h("p", {}, words)),
  ];
}

/** @type {(number: number, view: PiecesView) => string[]} */
function contents(number, view) {
  const here = Object.keys(view.characters).filter((id) => view.characters[id].eido === number);
  const things = thingsOf(view).filter(({ eido }) => eido === number);
  return [...here.map((id) => describe(id, view)), ...things.map(({ words }) => words)];
}
