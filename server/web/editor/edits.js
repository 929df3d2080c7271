/** Each edit takes a draft and gives the next. */

/** @import {Point, Terrain} from "../chart/types.js" */
/** @import {Draft, Eido, Sheet} from "./draft.js" */

import { freshId } from "../kit/ids.js";
import { nextNumber, rising } from "./draft.js";

/** @type {(draft: Draft, point: Point, terrain: Terrain) => Draft} */
export function addEido(draft, { x, y }, terrain) {
  const number = nextNumber(draft.eidos);
  const eido = { number, terrain, neighbours: [], x: Math.round(x), y: Math.round(y) };
  return { ...draft, eidos: [...draft.eidos, eido] };
}

/** @type {(draft: Draft, numbers: number[], fields: Partial<Eido>) => Draft} */
export function changeEidos(draft, numbers, fields) {
  const eidos = draft.eidos.map((eido) =>
    numbers.includes(eido.number) ? { ...eido, ...fields } : eido,
  );
  return { ...draft, eidos };
}

/** @type {(draft: Draft, eido: Eido, to: Point) => Draft} */
export function moveEido(draft, eido, to) {
  const x = Math.round(to.x);
  const y = Math.round(to.y);
  const outline = eido.outline?.map(([east, south]) => [east + x - eido.x, south + y - eido.y]);
  return changeEidos(draft, [eido.number], { x, y, outline });
}

/**
 * Its links and coins go with it. A character that stood there stays, without a place.
 * @type {(draft: Draft, number: number) => Draft}
 */
export function removeEido(draft, number) {
  const unlinked = setNeighbours(draft, number, []);
  return {
    ...draft,
    eidos: unlinked.eidos.filter((eido) => eido.number !== number),
    characters: redirected(draft.characters, (other) => (other === number ? null : other)),
    coins: draft.coins.filter((coin) => coin.eido !== number),
  };
}

/** @type {(draft: Draft, number: number, neighbours: number[]) => Draft} */
export function setNeighbours(draft, number, neighbours) {
  const eidos = draft.eidos.map((eido) => {
    if (eido.number === number) return { ...eido, neighbours: rising(neighbours) };
    const wanted = neighbours.includes(eido.number);
    if (wanted === eido.neighbours.includes(number)) return eido;
    const others = eido.neighbours.filter((other) => other !== number);
    return { ...eido, neighbours: wanted ? rising([...others, number]) : others };
  });
  return { ...draft, eidos };
}

/** @type {(draft: Draft, from: Eido, to: number) => Draft} */
export function toggleLink(draft, from, to) {
  const others = from.neighbours.filter((number) => number !== to);
  const wasLinked = others.length < from.neighbours.length;
  return setNeighbours(draft, from.number, wasLinked ? others : [...others, to]);
}

/** @type {(draft: Draft, pairs: {from: number, to: number}[]) => Draft} */
export function addLinks(draft, pairs) {
  const neighbours = new Map(draft.eidos.map((eido) => [eido.number, [...eido.neighbours]]));
  for (const { from, to } of pairs) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  const eidos = draft.eidos.map((eido) => ({
    ...eido,
    neighbours: rising(neighbours.get(eido.number) ?? []),
  }));
  return { ...draft, eidos };
}

/**
 * An Eido that has the number already takes the other's. All that named either follows it.
 * @type {(draft: Draft, from: number, to: number) => Draft}
 */
export function renumber(draft, from, to) {
  const swaps = new Map([
    [from, to],
    [to, from],
  ]);
  /** @param {number} number */
  const swapped = (number) => swaps.get(number) ?? number;
  return {
    ...draft,
    eidos: draft.eidos.map((eido) => ({
      ...eido,
      number: swapped(eido.number),
      neighbours: rising(eido.neighbours.map(swapped)),
    })),
    characters: redirected(draft.characters, swapped),
    coins: draft.coins.map((coin) =>
      typeof coin.eido === "number" ? { ...coin, eido: swapped(coin.eido) } : coin,
    ),
  };
}

/** @type {(sheets: Sheet[], redirect: (number: number) => number | null) => Sheet[]} */
function redirected(sheets, redirect) {
  return sheets.map((sheet) => ({
    ...sheet,
    eido: typeof sheet.eido === "number" ? redirect(sheet.eido) : null,
    home: typeof sheet.home === "number" ? redirect(sheet.home) : null,
  }));
}

/** @type {(stem: string, taken: {id: string}[]) => string} */
export function freeId(stem, taken) {
  let count = 1;
  while (taken.some(({ id }) => id === `${stem}-${count}`)) count++;
  return `${stem}-${count}`;
}

/** @type {(draft: Draft, name: string, eido: number | null) => Draft} */
export function addCharacter(draft, name, eido) {
  const sheet = { id: freeId("character", draft.characters), name, eido };
  return { ...draft, characters: [...draft.characters, sheet] };
}

/** @type {(draft: Draft, index: number, fields: Partial<Sheet>) => Draft} */
export function changeCharacter(draft, index, fields) {
  const sheet = { ...draft.characters[index], ...fields };
  if ("eido" in fields && sheet.motion !== "air") sheet.motion = null;
  return { ...draft, characters: draft.characters.with(index, sheet) };
}

/**
 * The id follows the name, unless someone has chosen it.
 * @type {(draft: Draft, index: number, name: string) => Draft}
 */
export function renameCharacter(draft, index, name) {
  const { id = "", name: before = "" } = draft.characters[index] ?? {};
  const taken = draft.characters.toSpliced(index, 1).map((other) => other.id);
  const follows = name !== "" && (/^character-\d+$/.test(id) || id === freshId(before, taken));
  return changeCharacter(draft, index, { name, id: follows ? freshId(name, taken) : id });
}

/** @type {(draft: Draft, eido: number) => Draft} */
export function toggleCoin(draft, eido) {
  const others = draft.coins.filter((coin) => coin.eido !== eido);
  return { ...draft, coins: others.length < draft.coins.length ? others : [...others, { eido }] };
}
