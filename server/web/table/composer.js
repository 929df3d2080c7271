// The box for chat, speech, free rolls and the GM's words.

import { seatTitle } from "../invites/link.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { nameOf } from "./cast.js";
import { report } from "./outbox.js";

/** @import { Command } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */
/** @typedef {{label: string, hint: string, command: Command, secret?: boolean}} Voice */

const NARRATE = { type: "Narrate" };

/** @param {Stage} stage */
export function composer(stage) {
  const chooser = h("select");
  const input = h("textarea", { rows: 1, maxlength: 4000, enterkeyhint: "send" });
  const send = h("button", { class: "primary square" }, icon("send"));
  const form = h("form", { class: "composer" }, chooser, input, send);
  const chosen = () => voices(stage).find(({ command }) => keyOf(command) === chooser.value);

  chooser.onchange = () => stage.changed();
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const command = chosen()?.command;
    if (!text || !command) return;
    input.value = "";
    try {
      await stage.outbox.send({ ...command, [command.type === "Roll" ? "formula" : "text"]: text });
    } catch (error) {
      input.value = [text, input.value].filter(Boolean).join("\n");
      report(error);
    }
  };

  stage.onChange(() => {
    const options = voices(stage).map(({ label, command }) =>
      h("option", { "data-key": keyOf(command), value: keyOf(command) }, label),
    );
    update(chooser, options);
    form.hidden = stage.live.role === "spectator";
    form.classList.toggle("in-secret", chosen()?.secret === true);
    chooser.ariaLabel = t("talk.how");
    input.ariaLabel = t("talk.message");
    input.placeholder = chosen()?.hint ?? "";
    send.ariaLabel = t("talk.send");
  });

  /** @param {string} text */
  function startNarration(text) {
    chooser.value = keyOf(NARRATE);
    input.value = [input.value, text].filter(Boolean).join("\n");
    input.focus();
    stage.changed();
  }
  return { element: form, startNarration };
}

/** @param {Command} command */
function keyOf(command) {
  return JSON.stringify(command);
}

/**
 * @param {Stage} stage
 * @returns {Voice[]}
 */
function voices(stage) {
  const view = stage.liveView;
  const speakers = stage.isGm ? view.order : stage.mine;
  const speech = speakers.map((character) => ({
    label: t("talk.as", { name: nameOf(view, character) }),
    hint: t("talk.hint.say"),
    command: { type: "Say", character },
  }));
  const hint = t("talk.hint.roll");
  return [
    { label: t("do.Chat"), hint: t("talk.hint.chat"), command: { type: "Chat" } },
    ...(stage.isGm ? gmVoices(stage) : []),
    ...speech,
    { label: t("do.Roll"), hint, command: { type: "Roll" } },
    { label: t("talk.secret_roll"), hint, command: { type: "Roll", secret: true }, secret: true },
  ];
}

/**
 * @param {Stage} stage
 * @returns {Voice[]}
 */
function gmVoices({ liveView: view }) {
  const whispers = Object.entries(view.seats)
    .filter(([, { role, bot }]) => role === "player" && !bot)
    .map(([id, seat]) => ({
      label: t("talk.whisper", { name: seatTitle(seat) }),
      hint: t("talk.hint.whisper"),
      command: { ...NARRATE, seat: id },
      secret: true,
    }));
  return [
    { label: t("do.Narrate"), hint: t("talk.hint.narrate"), command: NARRATE },
    ...whispers,
    { label: t("do.Note"), hint: t("talk.hint.note"), command: { type: "Note" }, secret: true },
  ];
}
