/** Building SVG. Text is only ever added as text. */

/** @import {Point} from "./types.js" */

import { svg as build } from "../kit/dom.js";

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {readonly (Node | string)[]} [children]
 */
export function svg(tag, attributes = {}, children = []) {
  return build(tag, attributes, children);
}

/** @type {(className: string, d: string) => SVGPathElement} */
export const path = (className, d) => svg("path", { class: className, d });

/** @type {(className: string, r: number, at?: Point) => SVGCircleElement} */
export const circle = (className, r, at = { x: 0, y: 0 }) =>
  svg("circle", { class: className, r, cx: at.x, cy: at.y });

/** @type {(className: string, at: Point, words: string) => SVGTextElement} */
export const text = (className, at, words) =>
  svg("text", { class: className, x: Math.round(at.x), y: Math.round(at.y) }, [words]);

/** @type {(at: Point, children: readonly Node[], scale?: number) => SVGGElement} */
export const placed = (at, children, scale = 1) =>
  svg("g", { transform: `translate(${pair(at)}) scale(${scale})` }, children);

/** @param {Point} point */
export const pair = ({ x, y }) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

/** @param {readonly Point[]} points */
export const line = (points) => `M${points.map(pair).join(" ")}`;

/**
 * A small picture that stands beside words, drawn about the origin.
 * @type {(radius: number, children: readonly Node[]) => SVGSVGElement}
 */
export const icon = (radius, children) =>
  svg(
    "svg",
    { viewBox: `${-radius} ${-radius} ${2 * radius} ${2 * radius}`, "aria-hidden": "true" },
    children,
  );
