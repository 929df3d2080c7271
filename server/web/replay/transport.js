// The controls under the board: what is shown, the timeline, and the buttons that move along it.

import { h, update } from "../kit/dom.js";
import { dateAndTime, locales, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { tell } from "../story/story.js";
import { isTalk } from "../table/lines.js";
import { seatName } from "./eyes.js";
import { isHeading } from "./filter.js";
import { SPEEDS } from "./projector.js";
import { track } from "./track.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { Replay } from "./replay.js" */

/**
 * @param {Replay} replay
 * @param {HTMLElement} slot
 */
export function mountTransport(replay, slot) {
  const { stage, projector } = replay;
  const caption = h("p", { class: "transport-caption" });
  const timeline = track(replay);
  const controls = h("div", { class: "transport-controls" });
  const element = h("section", { class: "transport", hidden: true }, caption, timeline, controls);
  slot.append(element);

  stage.onChange(() => {
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !replay.isOpen();
    if (element.hidden) {
      if (hadFocus) document.getElementById("tab-replay")?.focus();
      return;
    }
    element.ariaLabel = t("replay.timeline");
    element.classList.toggle("past", stage.past !== null);
    // The live table has its own announcer, and fast play would outrun any voice.
    const outruns = projector.playing && projector.speed > 1;
    caption.ariaLive = outruns || (stage.past === null && !projector.busy) ? "off" : "polite";
    update(caption, gist(replay));
    update(controls, buttons(replay), position(replay), liveButton(replay));
  });
}

/** @param {Replay} replay */
function gist({ stage, projector, outline }) {
  const { commit, eyes } = projector;
  if (commit === null) return h("span", { class: "soft" }, t("replay.hint"));
  const lines = tell(stage.story, commit, stage.view);
  const news = lines.filter((line) => !isHeading(line));
  const sentences = (news.length > 0 ? news : lines).map(({ text, secret }) => [
    secret && [h("span", { class: "badge secret" }, icon("lock"), t("feed.secret")), " "],
    `${text} `,
  ]);
  const name = eyes !== null && seatName(stage.liveView, eyes);
  return [
    name && [h("span", { class: "badge gold" }, icon("eye"), t("replay.seen_by", { name })), " "],
    outline.isVoided(commit.seq) &&
      !lines.every(isTalk) && [h("span", { class: "badge" }, t("feed.undone")), " "],
    h("span", {}, sentences),
    lines.length === 0 && h("span", { class: "soft" }, t("replay.nothing_seen")),
  ];
}

/** @param {Replay} replay */
function buttons({ stage, projector }) {
  /**
   * @param {IconName} symbol
   * @param {string} label
   * @param {() => void} action
   * @param {boolean} [spent] There is nowhere to go in this direction.
   */
  function button(symbol, label, action, spent = false) {
    const attributes = {
      class: ["play", "pause"].includes(symbol) ? "square primary" : "square quiet",
      "aria-label": label,
      "aria-disabled": spent,
      title: label,
      onclick: () => spent || action(),
    };
    return h("button", attributes, icon(symbol));
  }
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    projector.speed = Number(target.value);
    stage.changed();
  }
  const { seq, playing, speed } = projector;
  const speeds = SPEEDS.map((value) =>
    h("option", { value, selected: value === speed }, `${value.toLocaleString(locales())}×`),
  );
  return [
    button("first", t("replay.first"), () => projector.seek(1), seq === 1),
    button("back", t("replay.back"), () => projector.step(-1), seq === 1),
    playing
      ? button("pause", t("replay.pause"), () => projector.pause())
      : button("play", t("replay.play"), () => projector.play()),
    button("forward", t("replay.forward"), () => projector.step(1), seq === stage.live.seq),
    h("select", { "aria-label": t("replay.speed"), onchange }, speeds),
  ];
}

/** @param {Replay} replay */
function position({ stage, projector }) {
  const values = { seq: projector.seq, head: stage.live.seq };
  const time = projector.commit?.record.time;
  return h(
    "p",
    { class: "transport-position soft" },
    h(
      "span",
      { class: "roomy" },
      t("replay.position", values),
      time !== undefined && ` · ${dateAndTime(time)}`,
    ),
  );
}

/** @param {Replay} replay */
function liveButton({ stage, projector }) {
  if (stage.past === null) return h("span", { class: "badge good" }, t("replay.live"));
  function onclick() {
    projector.backToLive();
    stage.choose({ tab: "turn" });
  }
  const label = t(stage.turnIsMine ? "replay.to_your_turn" : "replay.to_live");
  const attributes = { "data-key": "live", class: "transport-live", onclick };
  return h("button", attributes, icon("skip"), label);
}
