/** Where each Eido's centre is, whatever the board says or leaves out. */

/** @import {Eido, Point} from "./types.js" */
/** @import {Links} from "./layout.js" */

import { GOLDEN_ANGLE, layOut } from "./layout.js";
import { boxAround, distance, meanOf, median, towards } from "./plane.js";

const DEFAULT_SPACING = 100;

/**
 * Each Eido's neighbours as indexes. A link named on either side runs both ways.
 * @param {readonly Eido[]} eidos
 * @returns {Links}
 */
export function linksOf(eidos) {
  const indexOf = new Map(eidos.map((eido, index) => [eido.number, index]));
  const links = eidos.map(() => /** @type {Set<number>} */ (new Set()));
  eidos.forEach((eido, index) => {
    for (const number of eido.neighbours ?? []) {
      const other = indexOf.get(number);
      if (other === undefined || other === index) continue;
      links[index].add(other);
      links[other].add(index);
    }
  });
  return links.map((others) => [...others]);
}

/** @type {(eido: Eido) => Point[] | null} */
export function outlineOf({ outline = [] }) {
  return outline.length >= 3 ? outline.map(([x, y]) => ({ x, y })) : null;
}

/**
 * The centres, no two alike, and the usual distance between neighbours.
 * @param {readonly Eido[]} eidos
 * @param {Links} links
 * @param {number} [loneSpacing] The spacing where there is nothing to measure.
 */
export function centresOf(eidos, links, loneSpacing = DEFAULT_SPACING) {
  const given = eidos.map(givenCentre);
  const known = given.filter((point) => point !== null);
  const box = boxAround(known);
  if (known.length === 0 || (eidos.length > 1 && box.width + box.height === 0)) {
    const centres = layOut(links).map(({ x, y }) => ({
      x: x * DEFAULT_SPACING,
      y: y * DEFAULT_SPACING,
    }));
    return { centres, spacing: eidos.length ? DEFAULT_SPACING : loneSpacing };
  }
  const spacing = linkLength(given, links) ?? nearestDistance(known) ?? loneSpacing;
  const centres = fillIn(given, links, spacing, { x: box.x, y: box.y + box.height });
  return { centres: partTwins(centres, spacing), spacing };
}

/** @param {Eido} eido */
function givenCentre(eido) {
  const { x, y } = eido;
  if (typeof x === "number" && typeof y === "number") return { x, y };
  const outline = outlineOf(eido);
  return outline && meanOf(outline);
}

/** @type {(centres: (Point | null)[], links: Links) => number | undefined} */
function linkLength(centres, links) {
  const lengths = centres.flatMap((centre, index) =>
    links[index].map((other) => (centre && centres[other] ? distance(centre, centres[other]) : 0)),
  );
  const measured = lengths.filter((length) => length > 0);
  // The first few links of a board that is being drawn say little about the rest.
  return measured.length < centres.length ? undefined : median(measured);
}

/** @param {Point[]} centres */
function nearestDistance(centres) {
  const distances = centres.slice(0, 100).map((centre) => {
    const apart = centres.map((other) => distance(centre, other) || Infinity);
    return apart.reduce((least, length) => Math.min(least, length));
  });
  return median(distances.filter(Number.isFinite));
}

/**
 * Put each Eido without a place among its neighbours, or else in a row below the board.
 * @type {(given: (Point | null)[], links: Links, spacing: number, corner: Point) => Point[]}
 */
function fillIn(given, links, spacing, corner) {
  const centres = [...given];
  const placed = new Set(given.flatMap((centre, index) => (centre ? [index] : [])));
  for (const index of placed) {
    for (const next of links[index].filter((other) => !placed.has(other))) {
      const around = links[next].flatMap((other) => centres[other] ?? []);
      const away = around.length > 2 ? 0 : spacing / around.length;
      centres[next] = towards(meanOf(around), next * GOLDEN_ANGLE, away);
      placed.add(next);
    }
  }
  let strays = 0;
  return centres.map(
    (centre) => centre ?? { x: corner.x + spacing * strays++, y: corner.y + 2 * spacing },
  );
}

/** @type {(centres: Point[], spacing: number) => Point[]} */
function partTwins(centres, spacing) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return centres.map((centre) => {
    const place = `${centre.x} ${centre.y}`;
    const twins = seen.get(place) ?? 0;
    seen.set(place, twins + 1);
    return towards(centre, twins * GOLDEN_ANGLE, 0.45 * spacing * Math.sqrt(twins));
  });
}
