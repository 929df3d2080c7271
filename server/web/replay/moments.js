// How each kind of key moment looks and reads.

import { t } from "../kit/i18n.js";
import { own } from "../kit/lookup.js";
import { nameOf } from "../table/cast.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { View } from "../kit/types.js" */
/** @import { KeyMoment } from "./types.js" */
/** @typedef {{symbol: IconName, tone: string}} Look */

/** @type {Record<string, Look>} */
const LOOKS = {
  coin: { symbol: "coin", tone: "gold" },
  home: { symbol: "home", tone: "gold" },
  clue: { symbol: "search", tone: "gold" },
  lifted: { symbol: "wind", tone: "accent" },
  crash: { symbol: "down", tone: "danger" },
  splash: { symbol: "wave", tone: "accent" },
  fall: { symbol: "down", tone: "danger" },
  drowning: { symbol: "wave", tone: "danger" },
  rescue: { symbol: "heart", tone: "good" },
  down: { symbol: "heart", tone: "danger" },
  death: { symbol: "heart", tone: "danger" },
  grapple: { symbol: "hold", tone: "danger" },
  pin: { symbol: "hold", tone: "danger" },
  escape: { symbol: "steps", tone: "good" },
  disarm: { symbol: "sword", tone: "danger" },
  overrule: { symbol: "crown", tone: "plain" },
  narration: { symbol: "quill", tone: "plain" },
  note: { symbol: "quill", tone: "secret" },
  rewind: { symbol: "undo", tone: "plain" },
  reveal: { symbol: "eye", tone: "gold" },
  rekey: { symbol: "die", tone: "plain" },
  continued: { symbol: "branch", tone: "plain" },
  ending: { symbol: "flag", tone: "gold" },
};

/** @param {KeyMoment} moment Nothing, for a kind from a newer server. */
export function lookOf({ kind }) {
  return own(LOOKS, kind);
}

/**
 * @param {View} view
 * @param {KeyMoment} moment
 */
export function momentLabel(view, { kind, character, target }) {
  return t(`replay.moment.${kind}`, {
    name: character === null ? "…" : nameOf(view, character),
    target: target === null ? "…" : nameOf(view, target),
  });
}
