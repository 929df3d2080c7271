// The page's words. Each folder has its own `messages/LANGUAGE.json`, and all share one `t`.

import { inBrowser } from "./storage.js";

/** @typedef {"en" | "gl" | "es" | "ru"} Language */
/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message */
/** @typedef {Record<string, string | number>} Values */

/** @type {ReadonlyMap<Language, string>} */
export const LANGUAGES = new Map([
  ["en", "English"],
  ["gl", "Galego"],
  ["es", "Español"],
  ["ru", "Русский"],
]);

const ROOT = new URL("../", import.meta.url);

/** @type {Map<string, string>} Each catalogue's folder, and the prefix that its keys get. */
const catalogues = new Map([
  ["messages", ""],
  ["languages/refusals", "refusal:"],
  ["languages/protocol", "refusal:"],
]);
/** @type {Map<string, Message>} */
let messages = new Map();
let current = preferredLanguage();
/** @type {Set<() => void>} */
const listeners = new Set();

export function language() {
  return current;
}

/**
 * Loads the shared messages and those of these folders, such as `"chart"`. Call it before `t`.
 * @param {...string} folders
 */
export async function loadMessages(...folders) {
  for (const folder of folders) catalogues.set(`${folder}/messages`, "");
  messages = await fetchCatalogues(current);
  document.documentElement.lang = current;
}

/** @param {Language} chosen */
export async function setLanguage(chosen) {
  messages = await fetchCatalogues(chosen);
  current = chosen;
  inBrowser.set("language", chosen);
  document.documentElement.lang = chosen;
  for (const listener of listeners) listener();
}

/**
 * @param {() => void} listener Called once the new language's messages are in.
 * @returns {() => void} Stops listening.
 */
export function onLanguage(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * The message for `key` with its {gaps} filled. A message with plural forms goes by `count`.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  const message = messages.get(key);
  if (message === undefined) {
    console.error(`No message for ${key}`);
    return key;
  }
  const template = typeof message === "string" ? message : pluralForm(message, values.count);
  return template.replace(/\{(\w+)\}/g, (gap, name) =>
    Object.hasOwn(values, name) ? String(values[name]) : gap,
  );
}

/**
 * A refusal in the reader's language, or as the server gave it if the reason is unknown here.
 * @param {{reason: string, values: Values, message: string}} refusal
 */
export function refusalText({ reason, values, message }) {
  const key = `refusal:${reason}`;
  return messages.has(key) ? t(key, values) : message;
}

/** @param {readonly string[]} items As in "Ana, Bran and Pip". */
export function listOf(items) {
  return new Intl.ListFormat(locales())
    .formatToParts(items)
    .map(({ type, value }) =>
      // Where Spanish stands in for Galician, its "y" must not.
      type === "literal" && current === "gl" ? value.replace("y", "e") : value,
    )
    .join("");
}

/** @param {number} chance From 0 to 1. Only what is certain reads as 0% or 100%. */
export function percent(chance) {
  const { format } = new Intl.NumberFormat(locales(), { style: "percent" });
  if (chance > 0 && chance < 0.005) return `<${format(0.01)}`;
  if (chance < 1 && chance >= 0.995) return `>${format(0.99)}`;
  return format(chance);
}

/** @param {number} time Written as in the reader's country, if the page is in its language. */
export function dateAndTime(time) {
  const { locale } = new Intl.DateTimeFormat().resolvedOptions();
  const chosen = locale.startsWith(`${current}-`) ? [locale] : locales();
  return new Intl.DateTimeFormat(chosen, { dateStyle: "medium", timeStyle: "short" }).format(time);
}

/** For `Intl`. Some browsers have no data for Galician, and Spanish is then the nearest. */
export function locales() {
  return current === "gl" ? ["gl", "es"] : [current];
}

/**
 * @param {Exclude<Message, string>} forms
 * @param {string | number | undefined} count
 */
function pluralForm(forms, count) {
  return forms[new Intl.PluralRules(locales()).select(Number(count))] ?? forms.other ?? "";
}

/** @returns {Language} */
function preferredLanguage() {
  for (const tag of [inBrowser.get("language") ?? "", ...navigator.languages]) {
    const known = [...LANGUAGES.keys()].find((code) => code === tag.toLowerCase().split("-")[0]);
    if (known) return known;
  }
  return "en";
}

/** @param {Language} code */
async function fetchCatalogues(code) {
  const loading = [...catalogues].map(async ([folder, prefix]) => {
    const response = await fetch(new URL(`${folder}/${code}.json`, ROOT));
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    /** @type {Record<string, Message>} */
    const catalogue = await response.json();
    return Object.entries(catalogue).map(
      ([key, message]) => /** @type {const} */ ([prefix + key, message]),
    );
  });
  return new Map((await Promise.all(loading)).flat());
}
