// When an event roll turns something up, it falls to the GM to say what.

import { h } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { icon } from "../../kit/icons.js";

/** @import { Commit, View } from "../../kit/types.js" */

export const PROMPT_KINDS = /** @type {const} */ (["object", "plant", "animal", "being"]);

/**
 * @param {Commit} commit
 * @param {View} view
 * @param {(text: string) => void} narrate Starts a narration from this text.
 */
export function narrationPrompt(commit, view, narrate) {
  const rolled = commit.record.events.find(({ type }) => type === "EventRolled");
  const kind = PROMPT_KINDS.find((candidate) => candidate === rolled?.kind);
  if (kind === undefined) return null;
  const text = view.regions.find(({ name }) => name === rolled?.region)?.[kind] ?? "";
  return h(
    "div",
    { class: "notice secret prompt" },
    h(
      "p",
      { class: "grow" },
      h("strong", {}, icon("lock"), " ", t(`prompt.${kind}`)),
      " ",
      text || t("prompt.invent"),
    ),
    h("button", { class: "small", onclick: () => narrate(text) }, t("do.Narrate")),
  );
}
