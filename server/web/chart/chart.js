/** @import {Board, Marks, PiecesView} from "./types.js" */

export { pieceColour, pieceLetters } from "./colours.js";

/**
 * Draw a board that fills `container`. The page must link `chart/chart.css`.
 * @param {HTMLElement} container
 * @param {{language: string, onPick?: (eido: number) => void, onPickCharacter?: (id: string) => void}} options
 */
export function createChart(container, options) {
  container.lang = options.language;
  return {
    /** @type {(board: Board, pictureUrl?: string | null) => void} */
    setBoard() {},
    /** @type {(view: PiecesView, how?: {mine?: readonly string[], animate?: boolean}) => void} */
    setPieces() {},
    /** @type {(marks: Marks) => void} */
    setMarks() {},
    /** @type {(language: string) => void} */
    setLanguage() {},
    /** @type {(eido: number) => void} */
    focus() {},
    destroy() {},
  };
}
