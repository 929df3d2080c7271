// Labelled fields for forms.

import { h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {{value: string | number, label: string}} Choice */

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export function inputField(label, attributes) {
  return field(label, h("input", { autocomplete: "off", ...attributes }));
}

/**
 * @param {string} label
 * @param {Attributes} attributes Its `value` is the choice to start on.
 * @param {readonly Choice[]} choices
 */
export function selectField(label, { value: chosen, ...attributes }, choices) {
  const options = choices.map(({ value, label }) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return field(label, h("select", attributes, options));
}

/**
 * @param {Child} label
 * @param {Attributes} attributes
 */
export function checkField(label, attributes) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), label);
}

/**
 * @param {FormData} data
 * @param {string} name
 */
export function textOf(data, name) {
  return String(data.get(name) ?? "").trim();
}
