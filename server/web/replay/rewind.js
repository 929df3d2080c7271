// The GM's three ways back, each confirmed with what it would undo.

import { openForm, toast } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { Refusal } from "../kit/socket.js";
import { nameOf } from "../table/cast.js";
import { tool } from "../table/gm/panel.js";
import { report } from "../table/outbox.js";

/** @import { View } from "../kit/types.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Preview } from "./types.js" */
/** @typedef {"undo" | "restart_turn" | "chosen"} Way */

const SECRETS_LISTED = 6;

/**
 * @param {Replay} replay
 * @param {HTMLElement} slot
 */
export function mountUndoButtons(replay, slot) {
  const buttons = h("div", { class: "tools" });
  slot.append(buttons);
  /** @param {Way} way */
  const offer = (way) => () => offerRewind(replay, way).catch(report);
  replay.stage.onChange(() =>
    update(
      buttons,
      tool("undo", t("replay.rewind.undo"), offer("undo")),
      tool("history", t("replay.rewind.restart_turn"), offer("restart_turn")),
    ),
  );
}

/**
 * @param {Replay} replay
 * @param {Way} way
 * @param {number} [to] The chosen record.
 */
export async function offerRewind({ stage, projector }, way, to) {
  const ask = () => stage.live.socket.request({ type: "rewind_preview", to });
  let previews = await ask();
  const first = previews[way];
  if (first === null) return toast(t(`replay.rewind.nothing.${way}`));
  const summary = h("div", { class: "stack" }, consequences(stage.liveView, first));

  async function submit() {
    const preview = previews[way];
    if (preview === null) throw new Error(t(`replay.rewind.nothing.${way}`));
    try {
      await stage.outbox.send({ type: "Rewind", to: preview.to }, previews.head);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
      // What the GM agreed to is no longer what would happen.
      previews = await ask();
      const fresh = previews[way];
      update(summary, fresh && consequences(stage.liveView, fresh));
      throw new Error(t("replay.rewind.moved_on"));
    }
    projector.backToLive();
  }
  const title = t(`replay.rewind.${way}`);
  openForm({ title, fields: summary, action: t("do.Rewind"), danger: true, submit });
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
function consequences(view, preview) {
  const { to, commands, dice, restored } = preview;
  return [
    h("p", {}, t("replay.rewind.back_to", { seq: to })),
    h(
      "div",
      { class: "row" },
      h("span", { class: "badge" }, t("replay.rewind.commands", { count: commands })),
      h("span", { class: "badge" }, t("replay.rewind.dice", { count: dice })),
      restored > 0 &&
        h("span", { class: "badge good" }, t("replay.rewind.restored", { count: restored })),
    ),
    preview.seen_count > 0 && secretsWarning(view, preview),
    h("p", { class: "soft" }, t("replay.rewind.open")),
  ];
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
function secretsWarning(view, { seen, seen_count }) {
  const listed = seen.toSorted((a, b) => a.seq - b.seq).slice(-SECRETS_LISTED);
  const more = seen_count - listed.length;
  const items = listed.map(({ kind, character }) =>
    h("li", {}, t(`replay.seen.${kind}`, { name: character ? nameOf(view, character) : "…" })),
  );
  return h(
    "div",
    { class: "notice gold seen-secrets", role: "alert" },
    h("strong", {}, icon("warning"), " ", t("replay.rewind.seen")),
    h("ul", {}, items, more > 0 && h("li", {}, t("replay.rewind.more", { count: more }))),
    h("p", {}, t("replay.rewind.seen_why")),
  );
}
