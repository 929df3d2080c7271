// Fills the {gaps} of a template as the grammar says. Its twin is `projections/narration_filler.py`.

import { own } from "../kit/lookup.js";

/**
 * @typedef {"character" | "place" | "item" | "seat"} Named
 * @typedef {(named: Named, id: any) => string} Namer
 * @typedef {{field?: string, start?: number, end?: number, names?: Named, phrase?: string,
 *   by?: string[], signed?: boolean, join?: string, trim?: string}} Gap
 */

export class Filler {
  /**
   * @param {Record<string, Gap>} gaps
   * @param {Record<string, string>} templates
   * @param {Namer} name
   */
  constructor(gaps, templates, name) {
    this.gaps = gaps;
    this.templates = templates;
    this.name = name;
  }

  /**
   * Fills the most exact template that there is, such as `Landed.gentle.adrift` or `Landed.gentle`.
   * @param {string} stem
   * @param {string[] | undefined} by
   * @param {unknown} subject
   * @returns {string | undefined}
   */
  phrase(stem, by, subject) {
    const variant = typeof subject === "string" ? [subject] : variantOf(subject, by ?? []);
    for (const key = [stem, ...variant]; key.length > 0; key.pop()) {
      const template = own(this.templates, key.join("."));
      if (template !== undefined) return this.fill(template, subject);
    }
    return undefined;
  }

  /**
   * One pass, so that braces in what a user wrote stay as they are.
   * @param {string} template
   * @param {unknown} subject
   */
  fill(template, subject) {
    return template.replace(/\{(\w+)\}/g, (_, name) => {
      const { join = ", ", trim = "" } = own(this.gaps, name) ?? {};
      const text = this.parts(name, subject).join(join);
      return text.startsWith(trim) ? text.slice(trim.length) : text;
    });
  }

  /**
   * The words for each of a gap's values.
   * @param {string} name
   * @param {unknown} subject
   * @returns {string[]}
   */
  parts(name, subject) {
    const gap = own(this.gaps, name) ?? {};
    const values = valuesAt(subject, gap.field ?? name).slice(gap.start, gap.end);
    return values.flatMap((value) => {
      if (gap.names) return this.name(gap.names, value);
      if (gap.phrase) return this.phrase(gap.phrase, gap.by, value) ?? [];
      if (gap.signed) return `${value < 0 ? "−" : "+"} ${Math.abs(value)}`;
      return typeof value === "number" ? String(value).replace("-", "−") : String(value);
    });
  }
}

/**
 * All that a dotted path leads to, through lists too. The empty path leads to the subject.
 * @param {unknown} subject
 * @param {string} path
 * @returns {any[]}
 */
export function valuesAt(subject, path) {
  /** @type {any[]} */
  let values = [subject];
  for (const field of path.split(".").filter(Boolean)) {
    values = values.flatMap((value) => own(value, field) ?? []);
  }
  return values;
}

/**
 * `how` gives that field's value. `?item` gives its own name if it is there, and not false, and
 * `!nonlethal` if it is not zero either.
 * @param {unknown} subject
 * @param {string[]} by
 */
function variantOf(subject, by) {
  return by.flatMap((choice) => {
    const field = choice.replace(/^[?!]/, "");
    const values = valuesAt(subject, field);
    if (choice.startsWith("?")) return values.some((value) => value !== false) ? field : [];
    if (choice.startsWith("!")) return values.some(Boolean) ? field : [];
    return values.map(String);
  });
}
