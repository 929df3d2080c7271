// The replay's tab: what to follow, where to jump, and what to do with the moment that is shown.

import { h, singleClick, update } from "../kit/dom.js";
import { checkField, field, inputField, textOf } from "../kit/fields.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { nameOf } from "../table/cast.js";
import { commandForm } from "../table/gm/form.js";
import { report } from "../table/outbox.js";
import { showChoices } from "./choices.js";
import { showDownloads } from "./downloads.js";
import { seatChoices } from "./eyes.js";
import { KINDS } from "./filter.js";
import { forkAsGm } from "./fork.js";
import { showMomentLink } from "./moment-link.js";
import { showProof } from "./proof.js";
import { offerRewind } from "./rewind.js";
import { stopList } from "./stops.js";
import { showVoidedRolls } from "./voided-rolls.js";

/** @import { Choice } from "../kit/fields.js" */
/** @import { IconName } from "../kit/icons.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Replay } from "./replay.js" */

const SHORT_HASH = 8;

/** @param {Replay} replay */
export function replayPanel(replay) {
  const { stage, projector } = replay;
  const filters = h("div", { class: "replay-filters" });
  const tools = h("div", { class: "replay-tools", role: "group" });
  const foot = h("div", { class: "replay-foot" });
  stage.onChange(() => {
    if (stage.tab !== "replay") return;
    update(filters, filterFields(replay));
    // A select that has been used no longer follows its options' attributes.
    for (const select of filters.querySelectorAll("select")) {
      select.value = select.dataset.value ?? "";
    }
    tools.ariaLabel = t("replay.this_moment", { seq: projector.seq });
    update(tools, momentTools(replay));
    update(foot, recordTools(replay));
  });
  return h("div", { class: "replay" }, filters, stopList(replay), tools, foot);
}

/** @param {Replay} replay */
function filterFields({ stage, projector }) {
  const { filter, eyes, trail } = projector;
  const view = stage.liveView;
  const cast = new Set([...view.order, ...stage.view.order, filter.character]);
  const characters = [...cast]
    .filter(Boolean)
    .map((id) => ({ value: id, label: nameOf(view, id) }));
  const kinds = KINDS.map((kind) => ({ value: kind, label: t(`replay.kind.${kind}`) }));
  const seats = seatChoices(view).filter(({ value }) => value !== stage.live.seat);
  return [
    chooser(
      t("replay.character"),
      t("replay.everyone"),
      characters,
      filter.character,
      (character) => projector.choose({ filter: { ...filter, character } }),
    ),
    chooser(t("replay.kind"), t("replay.everything"), kinds, filter.kind, (kind) =>
      projector.choose({ filter: { ...filter, kind } }),
    ),
    stage.isGm &&
      chooser(t("replay.eyes"), t("role.gm"), seats, eyes ?? "", (seat) =>
        projector.choose({ eyes: seat || null }),
      ),
    filter.character !== "" &&
      checkField(t("replay.trail"), {
        checked: trail,
        onchange: ({ target }) => projector.choose({ trail: target.checked }),
      }),
  ];
}

/**
 * @param {string} label
 * @param {string} blank The name of the empty choice.
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function chooser(label, blank, choices, chosen, choose) {
  const options = [{ value: "", label: blank }, ...choices].map(({ value, label }) =>
    h("option", { value }, label),
  );
  return field(
    label,
    h("select", { "data-value": chosen, onchange: ({ target }) => choose(target.value) }, options),
  );
}

/** @param {Replay} replay */
function momentTools(replay) {
  const { stage, projector } = replay;
  /**
   * @param {IconName} symbol
   * @param {string} label
   * @param {(seq: number) => unknown} action
   * @param {boolean} [usable]
   */
  function tool(symbol, label, action, usable = true) {
    const onclick = singleClick(() => {
      if (!usable) return;
      projector.pause();
      Promise.resolve(action(stage.past?.seq ?? stage.live.seq)).catch(report);
    });
    return h("button", { class: "small", "aria-disabled": !usable, onclick }, icon(symbol), label);
  }
  const { character } = projector.filter;
  const anyone = stage.view.order.length > 0;
  const earlier = projector.seq < stage.live.seq;
  return [
    tool("search", t("replay.choices"), (seq) => showChoices(stage, seq, character), anyone),
    tool("link", t("replay.link"), (seq) => showMomentLink(stage, seq)),
    stage.isGm && [
      tool("bookmark", t("do.Bookmark"), (seq) => bookmarkForm(stage, seq)),
      tool("branch", t("replay.fork"), (seq) => forkAsGm(stage, seq)),
      tool("undo", t("replay.rewind.chosen"), (to) => offerRewind(replay, "chosen", to), earlier),
    ],
  ];
}

/**
 * @param {Stage} stage
 * @param {number} at
 */
function bookmarkForm(stage, at) {
  commandForm(stage, {
    title: t("replay.bookmark.title", { seq: at }),
    action: t("replay.bookmark.add"),
    fields: [
      inputField(t("form.name"), { name: "text", required: true, maxlength: 100 }),
      h("p", { class: "soft" }, t("replay.bookmark.public")),
    ],
    command: (data) => ({ type: "Bookmark", at, text: textOf(data, "text") }),
  });
}

/** @param {Replay} replay */
function recordTools(replay) {
  const { stage, receipts, outline } = replay;
  const broken = receipts.broken !== null;
  const verify = () => showProof(replay, { verifyNow: true });
  const tone = broken ? "small danger" : "small quiet";
  return [
    h(
      "button",
      { "data-key": "proof", class: tone, onclick: () => showProof(replay) },
      icon(broken ? "warning" : "receipt"),
      t(broken ? "replay.receipt.broken" : "replay.proof"),
      !broken && h("code", {}, receipts.latest.hash.slice(0, SHORT_HASH)),
    ),
    h(
      "button",
      { "data-key": "verify", class: "small quiet", onclick: verify },
      icon("shield"),
      t("replay.verify.title"),
    ),
    h(
      "button",
      { "data-key": "downloads", class: "small quiet", onclick: () => showDownloads(stage) },
      icon("download"),
      t("replay.downloads"),
    ),
    outline.whole.voided.length > 0 &&
      h(
        "button",
        { "data-key": "voided", class: "small quiet", onclick: () => showVoidedRolls(replay) },
        icon("die"),
        t("replay.voided"),
      ),
  ];
}
