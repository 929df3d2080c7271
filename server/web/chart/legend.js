/** The zoom buttons and the legend. */

import { h } from "../kit/dom.js";
import { percent, t } from "../kit/i18n.js";
import * as figures from "./figures.js";
import { ZOOM_STEP } from "./keys.js";
import { chanceFigure, hatched } from "./marks.js";
import { icon, path } from "./svg.js";
import { TERRAINS, terrainIcon } from "./terrain.js";

const SAMPLE_COLOUR = "#1c5fb0";

/** @param {{zoom: (factor: number) => void, fit: () => void}} camera */
export function zoomButtons({ zoom, fit }) {
  /** @type {(label: string, d: string, onclick: () => void) => HTMLElement} */
  const button = (label, d, onclick) =>
    h("button", { type: "button", "aria-label": label, title: label, onclick }, [
      icon(10, [path("", d)]),
    ]);
  return [
    button(t("chart.zoom_in"), "M-6 0H6M0-6V6", () => zoom(ZOOM_STEP)),
    button(t("chart.zoom_out"), "M-6 0H6", () => zoom(1 / ZOOM_STEP)),
    button(t("chart.fit"), "M-7-3v-4h4M3-7h4v4M7 3v4H3M-3 7h-4V3", fit),
  ];
}

export function legend() {
  const square = "M-8-8H8V8H-8Z";
  const across = "M-9 0H9";
  const entries = [
    ...TERRAINS.map((terrain) => h("li", {}, terrainIcon(terrain), t(`chart.terrain.${terrain}`))),
    entry(t("chart.bridge"), path("chart-bridge", across)),
    entry(t("chart.barrier"), path("chart-barrier", across), path("chart-barrier-core", across)),
    entry(t("chart.lit"), path("chart-lit-edge", square), path("chart-lit", square)),
    entry(t("chart.shaded"), ...hatched(square)),
    entry(t("chart.home"), figures.homeFigure(SAMPLE_COLOUR)),
    entry(t("chart.coin"), figures.coinFigure(false)),
    entry(t("chart.item"), figures.itemFigure()),
    pieceEntry(t("chart.turn"), { turn: true }),
    pieceEntry(t("chart.mine"), { mine: true }),
    pieceEntry(t("chart.npc"), { npc: true }),
    ...figures.STATES.map((state) =>
      state === "grappling"
        ? entry(t("chart.state.grappling"), figures.holdFigure("M-8 0H8", false))
        : pieceEntry(t(`chart.state.${state}`), { states: [state] }),
    ),
    entry(t("chart.die.gentle"), figures.dieFigure(1, "gentle")),
    entry(t("chart.die.carried"), figures.dieFigure(3, "carried")),
    entry(t("chart.die.crash"), figures.dieFigure(6, "crash")),
    h("li", {}, icon(16, [chanceFigure(percent(0.25))]), t("chart.chance")),
  ];
  const key = { class: "chart-key", tabindex: 0, role: "group", "aria-label": t("chart.legend") };
  return [
    h("summary", {}, TERRAINS.map(terrainIcon), t("chart.legend")),
    h("div", key, h("ul", {}, entries), h("p", {}, t("chart.keys"))),
  ];
}

/** @type {(words: string, ...drawing: SVGElement[]) => HTMLElement} */
const entry = (words, ...drawing) => h("li", {}, icon(11, drawing), words);

/** @type {(words: string, look: Partial<Parameters<typeof figures.pieceFigure>[0]>) => HTMLElement} */
function pieceEntry(words, look) {
  const piece = figures.pieceFigure({ colour: SAMPLE_COLOUR, letters: "A", states: [], ...look });
  return h("li", {}, icon(23, [piece]), words);
}
