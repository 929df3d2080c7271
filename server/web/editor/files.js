/** Pictures coming in, and the scenario's file going out. */

/** @import {Box} from "../chart/types.js" */
/** @import {Draft, Picture} from "./draft.js" */

import { base64Of } from "../kit/base64.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { scenarioOf } from "./draft.js";

export const MOST_PICTURE_MIB = 8;
const WIDTH_OF_A_NEW_BOARD = 2000;
/** How each kind of picture starts, in hexadecimal. A file's name can be wrong. */
const SIGNATURES = new Map([
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/webp", /^52494646.{8}57454250/],
]);
export const PICTURE_TYPES = [...SIGNATURES.keys()];

/** @type {(base64: string, type: string) => Blob} */
export const blobOf = (base64, type) =>
  new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });

/**
 * @param {File} chosen
 * @param {Box | null} cover What the picture should lie under.
 * @returns {Promise<Picture>}
 */
export async function readPicture(chosen, cover) {
  const { name } = chosen;
  if (chosen.size > MOST_PICTURE_MIB * 2 ** 20) {
    throw new Error(t("editor.picture.too_large", { name, limit: MOST_PICTURE_MIB }));
  }
  // A copy, since the file on disk may be moved before the next visit.
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  const start = Array.from(bytes.slice(0, 12), (byte) => byte.toString(16).padStart(2, "0"));
  const type = PICTURE_TYPES.find((kind) => SIGNATURES.get(kind)?.test(start.join("")));
  if (!type) throw new Error(t("editor.picture.wrong_type", { name }));
  const file = new Blob([bytes], { type });
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(t("editor.picture.damaged", { name }));
  });
  const shape = bitmap.height / bitmap.width;
  bitmap.close();
  const width = cover ? Math.max(cover.width, cover.height / shape) : WIDTH_OF_A_NEW_BOARD;
  return {
    file,
    x: cover ? Math.round(cover.x + (cover.width - width) / 2) : 0,
    y: cover ? Math.round(cover.y + (cover.height - width * shape) / 2) : 0,
    width: Math.ceil(width),
    height: Math.ceil(width * shape),
  };
}

/** @param {Draft} draft */
export async function download(draft) {
  const source = draft.picture ? { data: await base64Of(draft.picture.file) } : undefined;
  const text = laidOut(scenarioOf(draft, source));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const stem =
    draft.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "scenario";
  h("a", { href, download: `${stem}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * JSON with a line for each Eido and character, so that a problem's line number finds it.
 * @param {object} scenario
 */
function laidOut(scenario) {
  const fields = Object.entries(scenario).map(([name, value]) => {
    const rows = Array.isArray(value) ? value.map((row) => `    ${JSON.stringify(row)}`) : [];
    const text = rows.length > 0 ? `[\n${rows.join(",\n")}\n  ]` : JSON.stringify(value);
    return `  ${JSON.stringify(name)}: ${text}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}
