import { svg } from "../kit/dom.js";

const QUIET_BORDER = 4;

/**
 * Black on white in any theme, because that is what cameras read.
 * @param {readonly string[]} rows
 * @param {string} label
 */
export function qrPicture(rows, label) {
  const side = rows.length + 2 * QUIET_BORDER;
  const squares = rows.flatMap((row, y) =>
    [...row].map((module, x) =>
      module === "1" ? `M${x + QUIET_BORDER} ${y + QUIET_BORDER}h1v1h-1z` : "",
    ),
  );
  return svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: squares.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
