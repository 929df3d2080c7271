// The GM's three ways back, each confirmed with what it would undo.

import { openForm } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { Refusal } from "../kit/socket.js";
import { tell } from "../story/story.js";
import { nameOf, namesOf } from "../table/cast.js";
import { tool } from "../table/gm/panel.js";
import { lineElement } from "../table/lines.js";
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
  const summary = h("div", { class: "stack" });

  /** Shows what would happen as the game now stands. */
  async function consider() {
    const { head, [way]: preview } = await stage.live.socket.request({
      type: "rewind_preview",
      to,
    });
    if (preview === null) throw new Error(t(`replay.rewind.nothing.${way}`));
    const undone = way === "undo" ? await stage.live.history(preview.to, preview.to + 1) : [];
    const { story, liveView } = stage;
    const lines = undone.flatMap((commit) => tell(story, commit, liveView));
    const told = lines.map((line) => lineElement({ ...line, details: [] }, liveView));
    update(
      summary,
      told.length > 0 && h("div", { class: "notice" }, told),
      consequences(liveView, preview),
    );
    return { to: preview.to, head };
  }
  let shown = await consider();

  async function submit() {
    try {
      await stage.outbox.send({ type: "Rewind", to: shown.to }, shown.head);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
      shown = await consider();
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
    preview.removed.length + preview.to_reserve.length > 0 && leavingWarning(view, preview),
    preview.seen_count > 0 && secretsWarning(view, preview),
    h("p", { class: "soft" }, t("replay.rewind.open")),
  ];
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
function leavingWarning(view, { removed, to_reserve }) {
  const seats = Object.values(view.seats);
  const seated = removed.some((id) => seats.some(({ characters }) => characters.includes(id)));
  /** @param {string[]} ids */
  const named = (ids) => ({ count: ids.length, names: namesOf(view, ids) });
  return h(
    "div",
    { class: "notice gold leaving", role: "alert" },
    removed.length > 0 &&
      h("strong", {}, icon("warning"), " ", t("replay.rewind.removed", named(removed))),
    seated && h("p", {}, t("replay.rewind.removed_seat")),
    to_reserve.length > 0 && h("p", {}, t("replay.rewind.to_reserve", named(to_reserve))),
  );
}

/**
 * @param {View} view
 * @param {Preview} preview
 */
function secretsWarning(view, { seen, seen_count }) {
  // Fruitless searches are many, and give away the least.
  const telling = seen.toSorted(
    (a, b) => Number(a.kind === "search") - Number(b.kind === "search"),
  );
  /** @type {Map<string, number>} */
  const times = new Map();
  for (const { kind, character } of telling) {
    const what = t(`replay.seen.${kind}`, { name: character ? nameOf(view, character) : "…" });
    times.set(what, (times.get(what) ?? 0) + 1);
  }
  const listed = [...times].slice(0, SECRETS_LISTED);
  const more = listed.reduce((left, [, count]) => left - count, seen_count);
  const items = listed.map(([what, count]) => h("li", {}, what, count > 1 && ` (${count}×)`));
  return h(
    "div",
    { class: "notice gold seen-secrets", role: "alert" },
    h("strong", {}, icon("warning"), " ", t("replay.rewind.seen")),
    h("ul", {}, items, more > 0 && h("li", {}, t("replay.rewind.more", { count: more }))),
    h("p", {}, t("replay.rewind.seen_why")),
  );
}
