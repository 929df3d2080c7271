import { h } from "../kit/dom.js";
import { inputField, textOf } from "../kit/fields.js";
import { t } from "../kit/i18n.js";
import { settingsButton } from "../kit/settings.js";
import { splash } from "../kit/splash.js";

/**
 * @param {boolean} wrong Whether the server refused the last key.
 * @param {(key: string) => void} accept
 */
export function keyForm(wrong, accept) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    const typed = textOf(new FormData(event.target), "key");
    // The whole link is as likely to be pasted as the key alone.
    accept(new URLSearchParams(typed.split("#")[1]).get("key") ?? typed);
  }
  return splash(
    "Errante",
    h("p", {}, t("host.key.players")),
    h(
      "form",
      { class: "card stack key-form", onsubmit: submit },
      h("h2", {}, t("host.key.title")),
      h("p", { class: "soft" }, t("host.key.how"), " ", h("code", {}, "errante links --host-page")),
      inputField(t("host.key.label"), { name: "key", type: "password", required: true }),
      wrong && h("p", { class: "notice danger", role: "alert" }, t("host.key.wrong")),
      h("button", { class: "primary" }, t("host.key.enter")),
    ),
    settingsButton(),
  );
}
