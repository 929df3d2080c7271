// Dialogs and toasts.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { withScrollCue } from "./scroll-cue.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 5000;
const toasts = h("div", { class: "toasts", role: "status" });
document.body.append(toasts);

/**
 * Shows a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {Child} content
 * @param {{wide?: boolean}} [options]
 */
export function openDialog(title, content, { wide = false } = {}) {
  const close = {
    class: "quiet square",
    "aria-label": t("close"),
    onclick: () => dialog.close(),
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: wide && "wide", "aria-label": title },
    h("div", { class: "dialog-head" }, h("h2", {}, title), h("button", close, icon("close"))),
    content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(withScrollCue(dialog));
  dialog.showModal();
  return dialog;
}

/**
 * Asks for some fields, or with none for a confirmation. If `submit` throws, the dialog stays
 * open with the error's message and all that was typed.
 * @param {object} form
 * @param {string} form.title
 * @param {Child} form.fields
 * @param {string} form.action The label of the button.
 * @param {(data: FormData) => unknown} form.submit
 * @param {boolean} [form.danger]
 * @param {boolean} [form.wide]
 */
export function openForm({ title, fields, action, submit, danger = false, wide = false }) {
  const problem = h("p", { class: "notice danger", role: "alert", hidden: true });
  const confirm = h("button", { class: danger ? "primary danger" : "primary" }, action);
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, t("cancel"));
  const foot = h("div", { class: "row dialog-foot" }, cancel, confirm);
  const form = h("form", { class: "stack" }, fields, problem, foot);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (confirm.ariaDisabled === "true") return;
    confirm.ariaDisabled = "true";
    try {
      await submit(new FormData(form));
      dialog.close();
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.hidden = false;
      confirm.ariaDisabled = null;
      if (!dialog.open) toast(messageOf(error));
    }
  };
  const dialog = openDialog(title, form, { wide });
  /** @type {HTMLElement | null} */
  const first = form.querySelector("input, select, textarea");
  (first ?? (danger ? cancel : confirm)).focus();
  return dialog;
}

/** @param {string} text Shown for a moment, and read out. */
export function toast(text) {
  const note = h("p", { class: "toast" }, text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS + 30 * text.length);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
