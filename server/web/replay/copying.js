import { copyFieldBefore } from "../invites/link.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";

/**
 * A text to read, with a button that copies it.
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const select = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  return h(
    "div",
    { class: "copy-field" },
    h("input", { readonly: true, value, "aria-label": label, onfocus: select }),
    h(
      "button",
      { type: "button", onclick: ({ currentTarget }) => copyFieldBefore(currentTarget) },
      icon("copy"),
      h("span", { "aria-live": "polite" }, t("invite.copy")),
    ),
  );
}
