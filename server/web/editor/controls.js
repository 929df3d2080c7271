/** Fields that show a value of the draft, and hand over a new one when it is complete and valid. */

/** @import {Attributes} from "../kit/dom.js" */
/** @import {Choice} from "../kit/fields.js" */
/** @typedef {{target: HTMLInputElement}} Change */

import { toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { checkField, inputField, selectField } from "../kit/fields.js";

export const EIDO_NUMBER = { min: 0, max: 10 ** 9 };
export const COORDINATE = { min: -(10 ** 9), max: 10 ** 9, required: true };

/** @type {(label: string, value: unknown, set: (value: string) => void, attributes?: Attributes) => HTMLElement} */
export function textControl(label, value, set, attributes = {}) {
  /** @param {Change} event */
  function onchange({ target }) {
    if (target.validity.valid) return set(target.value.trim());
    toast(`${label}: ${target.validationMessage}`);
    target.value = target.defaultValue;
  }
  return inputField(label, { maxlength: 100, ...attributes, value: `${value ?? ""}`, onchange });
}

/** @type {(label: string, value: unknown, set: (value: number | null) => void, attributes?: Attributes) => HTMLElement} */
export function numberControl(label, value, set, attributes = {}) {
  /** @param {string} typed */
  const setNumber = (typed) => set(typed === "" ? null : Number(typed));
  return textControl(label, value, setNumber, { type: "number", maxlength: null, ...attributes });
}

/** @type {(label: string, value: unknown, set: (value: string) => void, choices: Choice[]) => HTMLElement} */
export function choiceControl(label, value, set, choices) {
  /** @param {Change} event */
  const onchange = ({ target }) => set(target.value);
  return selectField(label, { value: `${value ?? ""}`, onchange }, choices);
}

/** @type {(label: string, value: unknown, set: (value: boolean) => void) => HTMLElement} */
export function checkControl(label, value, set) {
  /** @param {Change} event */
  const onchange = ({ target }) => set(target.checked);
  return checkField(label, { checked: Boolean(value), onchange });
}

/** @type {(values: readonly string[], label: (value: string) => string) => Choice[]} */
export const choicesOf = (values, label) => values.map((value) => ({ value, label: label(value) }));

/** @type {(label: string, onclick: () => unknown, kind?: string) => HTMLElement} */
export const button = (label, onclick, kind = "") =>
  h("button", { type: "button", class: `small ${kind}`, "data-key": label, onclick }, label);

/** @type {(...fields: import("../kit/dom.js").Child[]) => HTMLElement} */
export const columns = (...fields) => h("div", { class: "editor-columns" }, ...fields);

/**
 * Whole numbers with spaces, commas or semicolons between them, or null for anything else.
 * @param {string} typed
 */
export function numbersIn(typed) {
  const words = typed.split(/[\s,;]+/).filter(Boolean);
  return words.every((word) => /^\d{1,10}$/.test(word)) ? words.map(Number) : null;
}

/**
 * A field that was ever touched no longer follows its attributes, as it must after an undo.
 * @param {HTMLElement} root
 */
export function showCurrentValues(root) {
  for (const option of root.querySelectorAll("option")) option.selected = option.defaultSelected;
  for (const input of root.querySelectorAll("input")) input.checked = input.defaultChecked;
  const typable = [...root.querySelectorAll("input"), ...root.querySelectorAll("textarea")];
  for (const field of typable) {
    if (field !== document.activeElement && field.type !== "file") field.value = field.defaultValue;
  }
}
