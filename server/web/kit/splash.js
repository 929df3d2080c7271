import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * A whole page that says one thing.
 * @param {string} title
 * @param {...Child} content
 */
export function splash(title, ...content) {
  const logo = h("img", { src: "icon.svg", alt: "", width: 56, height: 56 });
  return h("main", { class: "splash" }, logo, h("h1", {}, title), ...content);
}
