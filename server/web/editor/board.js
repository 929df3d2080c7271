/** The draft on the chart. */

/** @import {Board, PiecesView} from "../chart/types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Draft} from "./draft.js" */

import { createChart } from "../chart/chart.js";
import { Tools } from "./tools.js";

const MOST_NAMES_WITH_WINDS = 25;

/**
 * @param {HTMLElement} container
 * @param {Desk} desk
 */
export function createBoard(container, desk) {
  const repaint = () => chart.setMarks({ pickable: "all" });
  const chart = createChart(container, { tool: new Tools(desk, repaint) });
  /** @type {Board & Pick<Draft, "picture">} */
  let board = { eidos: [], picture: null };
  let pictureUrl = "";
  let openings = -1;

  function draw() {
    const { eidos, picture } = desk.draft;
    if (picture?.file !== board.picture?.file) {
      URL.revokeObjectURL(pictureUrl);
      pictureUrl = picture ? URL.createObjectURL(picture.file) : "";
    }
    if (eidos !== board.eidos || picture !== board.picture) board = { eidos, picture };
    chart.setBoard(board, pictureUrl, { keepView: openings === desk.openings });
    openings = desk.openings;
    chart.setPieces(piecesOf(desk.draft));
    // With two arrows in every Eido, there is no room for a name in each as well.
    const names = eidos.filter((eido) => eido.name).length;
    container.classList.toggle("editor-nameless", desk.showsWinds && names > MOST_NAMES_WITH_WINDS);
    repaint();
  }

  return { chart, draw };
}

/**
 * Keyed by position, since a draft may use an id twice.
 * @type {(draft: Draft) => PiecesView}
 */
export function piecesOf({ characters, coins }) {
  /** @type {PiecesView} */
  const view = {
    turn: { character: null },
    characters: {},
    sheets: {},
    lying: [],
    coins: coins.map(({ eido = null }) => ({ state: "hidden", eido })),
  };
  characters.forEach(({ id, name, npc = false, home = null, eido, motion }, index) => {
    view.sheets[index] = { name: name || id, npc, home };
    if (typeof eido !== "number") return;
    view.characters[index] = {
      eido,
      motion: motion === "air" ? "air" : "ground",
      conditions: [],
      grappling: [],
      pinned_by: null,
    };
  });
  return view;
}
