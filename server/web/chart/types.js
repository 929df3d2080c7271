/**
 * What the chart reads of a view, and what it can be asked to mark.
 *
 * @typedef {"land" | "cliff" | "gorse" | "sea" | "reef"} Terrain
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * @typedef {object} Eido
 * @property {number} number
 * @property {Terrain} terrain
 * @property {readonly number[]} [neighbours]
 * @property {string} [name]
 * @property {string} [region]
 * @property {number | null} [x]
 * @property {number | null} [y]
 * @property {readonly (readonly number[])[]} [outline]
 *
 * @typedef {{eidos: readonly Eido[], picture?: Box | null}} Board
 *
 * @typedef {object} Character
 * @property {number} eido
 * @property {"ground" | "swimming" | "adrift" | "air"} motion
 * @property {readonly string[]} conditions
 * @property {readonly string[]} grappling
 * @property {string | null} pinned_by
 *
 * @typedef {object} PiecesView
 * @property {{character: string | null}} turn
 * @property {Record<string, Character>} characters
 * @property {Record<string, {name: string, npc: boolean, home: number | null}>} sheets
 * @property {readonly {name: string, coin: boolean, eido: number}[]} lying
 * @property {readonly {state: string, eido: number | null}[]} coins
 *
 * @typedef {object} Marks
 * @property {readonly {eido: number, path: readonly number[]}[]} [reach] As `actions` gives it.
 *   Lit and pickable, and the way there shows under the pointer or the focus.
 * @property {readonly number[] | "all"} [pickable] Further Eidos to pick. "all" lights none.
 * @property {readonly number[]} [path] A route to draw, its start included.
 * @property {readonly {face: number, eido: number, result: string}[]} [faces] The next drift die.
 * @property {readonly {eido: number, chance: {value: number}}[]} [forecast] Where drifting ends.
 * @property {readonly number[]} [shaded] Where the clues say that a coin can be.
 * @property {readonly number[]} [trail] Where someone has been, the oldest first.
 * @property {number | null} [origin] Where `reach` and `faces` start. By default, the Eido of the
 *   character whose turn it is.
 *
 * @typedef {object} Drag Points are in the board's units.
 * @property {(point: Point) => void} move
 * @property {(point: Point) => void} drop
 * @property {() => void} cancel
 *
 * @typedef {object} Tool What an editor does with the chart. Points are in the board's units.
 * @property {(point: Point, eido: number | null) => void} tap
 * @property {(point: Point, eido: number | null) => Drag | null} grab Null lets the chart pan.
 * @property {(scene: import("./scene.js").Scene) => SVGElement[]} paint Drawn under the numbers.
 */

export {};
