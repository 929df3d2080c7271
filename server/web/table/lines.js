// One sentence of the story, as an element.

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { avatar } from "./cast.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { View } from "../kit/types.js" */
/** @import { Line } from "../story/story.js" */

/** @type {Record<string, IconName | undefined>} */
const ICONS = {
  chat: "speech",
  say: "speech",
  narration: "quill",
  note: "quill",
  roll: "die",
  check: "die",
  move: "steps",
  wind: "wind",
  sea: "wave",
  harm: "heart",
  fight: "hold",
  item: "sword",
  hunt: "search",
  gm: "crown",
  table: "people",
  ending: "flag",
};
const TALK = ["chat", "say", "narration", "note", "table"];

/** @param {Line} line Talk stands when the game around it is rewound. */
export function isTalk(line) {
  return TALK.includes(line.kind);
}

/**
 * @param {Line} line
 * @param {View} view
 * @param {boolean} [voided]
 */
export function lineElement(line, view, voided = false) {
  const undone = voided && !isTalk(line);
  const [character] = line.characters;
  const symbol = ICONS[line.kind];
  const personal = character !== undefined && ["turn", "say"].includes(line.kind);
  const sentence = [
    h("span", { class: "line-mark" }, personal ? avatar(view, character) : symbol && icon(symbol)),
    h(
      "span",
      { class: "line-text" },
      line.secret && [h("span", { class: "badge secret" }, icon("lock"), t("feed.secret")), " "],
      h(undone ? "s" : "span", {}, line.text),
      undone && h("span", { class: "visually-hidden" }, ` (${t("feed.undone")})`),
    ),
  ];
  const attributes = { class: "line", "data-kind": line.kind };
  if (line.details.length === 0) return h("p", attributes, sentence);
  return h(
    "details",
    { class: "reckoned" },
    h("summary", attributes, sentence, icon("chevron")),
    h(
      "ul",
      { class: "reckoning" },
      line.details.map((detail) => h("li", {}, detail)),
    ),
  );
}
