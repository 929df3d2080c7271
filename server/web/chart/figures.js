/** The small drawings: pieces and their states, homes, coins, items and dice. All sit on the origin. */

/** @import {Character} from "./types.js" */

import { circle, pair, path, placed, svg, text } from "./svg.js";

/** Pieces are drawn at this radius, and then scaled. */
export const PIECE_RADIUS = 16;

export const STATES = /** @type {const} */ ([
  "air",
  "swimming",
  "adrift",
  "drowning",
  "grappling",
  "pinned",
  "gagged",
  "down",
  "dead",
]);

/** @typedef {(typeof STATES)[number]} State */

/**
 * @param {Character} character
 * @returns {State[]}
 */
export function statesOf({ motion, conditions, grappling, pinned_by }) {
  if (conditions.includes("dead")) return ["dead"];
  const drowning = conditions.includes("drowning");
  /** @type {Record<State, boolean>} */
  const holds = {
    air: motion === "air",
    swimming: motion === "swimming" && !drowning,
    adrift: motion === "adrift" && !drowning,
    drowning,
    grappling: grappling.length > 0,
    pinned: pinned_by !== null,
    gagged: conditions.includes("gagged"),
    down: conditions.includes("down") || conditions.includes("unconscious"),
    dead: false,
  };
  return STATES.filter((state) => holds[state]);
}

const WIND = "M-5-1.5H2a2 2 0 1 0-2-2M-5 1.5H3a2 2 0 1 1-2 2";
/** @type {Partial<Record<State, {x: number, y: number, sign: string}>>} */
const BADGES = {
  air: { x: 14, y: -12, sign: WIND },
  adrift: { x: 14, y: -12, sign: "M0 0a1 1 0 0 1 2 0a2.5 2.5 0 0 1-5 0a3.8 3.8 0 0 1 7.4-1.2" },
  drowning: { x: 14, y: -12, sign: "M0-4.2V1M0 4.2v.1" },
  pinned: { x: 14, y: -12, sign: "M-3.5 0h7v4h-7ZM-2.2 0v-2a2.2 2.2 0 0 1 4.4 0v2M-2 2h4" },
  gagged: { x: -14, y: -12, sign: "M-4.5-3.5h9v6H0l-2.5 2.2V2.5h-2ZM-5 5L5-5" },
  down: { x: 14, y: 12, sign: "M-3-3h6l-6 6h6" },
};

/** @param {number} level */
const water = (level) =>
  `M-20 ${level}q3.3-4 6.7 0t6.7 0t6.6 0t6.7 0t6.7 0t6.6 0Q18 20 0 20T-20 ${level}Z`;

/**
 * @param {{colour: string, letters: string, states: readonly State[], turn?: boolean, mine?: boolean, npc?: boolean}} look
 */
export function pieceFigure({ colour, letters, states, turn, mine, npc }) {
  const classes = states.map((state) => `chart-is-${state}`).join(" ");
  const shape = npc
    ? svg("rect", { x: -14.5, y: -14.5, width: 29, height: 29, rx: 7 })
    : svg("circle", { r: PIECE_RADIUS - 0.5 });
  shape.setAttribute("class", "chart-disc");
  shape.setAttribute("fill", colour);
  const face = svg("g", { class: "chart-face" }, [
    shape,
    text(`chart-letters${[...letters].length > 1 ? " chart-two" : ""}`, { x: 0, y: 0 }, letters),
  ]);
  const body = svg("g", { class: "chart-body" }, [
    ...(turn ? [circle("chart-turn-glow", 25), circle("chart-turn", 19.5)] : []),
    face,
    ...states.flatMap(dressing),
    ...(mine
      ? [path("chart-mine", "M-13 7l1.9 3.9 4.3.6-3.1 3 .7 4.3-3.8-2-3.8 2 .7-4.3-3.1-3 4.3-.6Z")]
      : []),
    ...states.flatMap(badge),
  ]);
  const shadow = svg("ellipse", { class: "chart-shadow", cy: 4, rx: 16, ry: 15 });
  return svg("g", { class: classes }, [shadow, body]);
}

/** @type {(state: State) => SVGElement[]} */
function dressing(state) {
  switch (state) {
    case "air": {
      const gusts = "M-31-6h10M-35 2h15M-28 10h10";
      return [path("chart-gust-bed", gusts), path("chart-gust", gusts)];
    }
    case "swimming":
    case "adrift":
      return [path("chart-water", water(9))];
    case "drowning":
      return [path("chart-water", water(1)), circle("chart-bubble", 2.5, { x: -9, y: -20 })];
    case "pinned":
      return [circle("chart-shackle", 16)];
    case "dead":
      return [path("chart-cross", "M-10-10L10 10M10-10L-10 10")];
    case "grappling":
    case "gagged":
    case "down":
      return [];
  }
}

/** @param {State} state */
function badge(state) {
  const look = BADGES[state];
  if (!look) return [];
  const disc = circle(`chart-badge chart-badge-${state}`, 8);
  return [placed(look, [disc, path("chart-badge-sign", look.sign)])];
}

/** @type {(d: string, isPin: boolean) => SVGElement} */
export const holdFigure = (d, isPin) =>
  svg("g", { class: isPin ? "chart-hold chart-pin" : "chart-hold" }, [
    path("chart-hold-bed", d),
    path("chart-hold-rope", d),
  ]);

/** @param {string} colour */
export const homeFigure = (colour) =>
  svg("path", {
    class: "chart-home",
    fill: colour,
    d: "M0-8L9 0H6.5V7H2V2H-2V7H-6.5V0H-9Z",
  });

/** @param {boolean} hidden */
export const coinFigure = (hidden) =>
  svg("g", { class: hidden ? "chart-coin chart-secret" : "chart-coin" }, [
    circle("", 7),
    path("", hidden ? "M-3-3L3 3M3-3L-3 3" : "M-2-2h4v4h-4Z"),
  ]);

export const itemFigure = () =>
  path("chart-item", "M-3-7h6L2-3.5C9 0 8 7 3 7H-3C-8 7-9 0-2-3.5ZM-2.5-3.5h5");

/** Each face's pips, as squares of a three by three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {(face: number, result: string) => SVGElement} */
export function dieFigure(face, result) {
  const pips = PIPS[face - 1].map((square) => {
    const at = { x: ((square % 3) - 1) * 4.8, y: (Math.floor(square / 3) - 1) * 4.8 };
    return `M${pair(at)}h.01`;
  });
  return svg("g", { class: `chart-die chart-die-${result}`, "data-face": face }, [
    svg("rect", { x: -9, y: -9, width: 18, height: 18, rx: 4 }),
    path("", pips.join("")),
  ]);
}
