// The reader's own choices: language, theme and sound.

import { messageOf, openDialog, toast } from "./dialog.js";
import { h } from "./dom.js";
import { checkField, selectField } from "./fields.js";
import { LANGUAGES, language, setLanguage, t } from "./i18n.js";
import { icon } from "./icons.js";
import { inBrowser } from "./storage.js";

/** @import { Language } from "./i18n.js" */

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.addEventListener("change", applyTheme);

export function soundIsOn() {
  return inBrowser.get("sound") === "on";
}

export function settingsButton() {
  const label = t("settings.title");
  const attributes = { class: "quiet square", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick: openSettings }, icon("settings"));
}

function applyTheme() {
  const system = systemDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = inBrowser.get("theme") ?? system;
}

function openSettings() {
  /** @param {{target: {value: Language}}} event */
  async function chooseLanguage({ target }) {
    try {
      await setLanguage(target.value);
      dialog.close();
      openSettings();
    } catch (error) {
      dialog.close();
      toast(t("settings.language_failed", { cause: messageOf(error) }));
    }
  }
  const languages = [...LANGUAGES].map(([value, label]) => ({ value, label }));
  const themes = [
    { value: "", label: t("settings.theme.system") },
    { value: "light", label: t("settings.theme.light") },
    { value: "dark", label: t("settings.theme.dark") },
  ];
  const content = h(
    "div",
    { class: "stack" },
    selectField(t("settings.language"), { value: language(), onchange: chooseLanguage }, languages),
    selectField(
      t("settings.theme"),
      { value: inBrowser.get("theme") ?? "", onchange: chooseTheme },
      themes,
    ),
    checkField(t("settings.sound"), { checked: soundIsOn(), onchange: chooseSound }),
  );
  const dialog = openDialog(t("settings.title"), content);
  content.querySelector("select")?.focus();
}

/** @param {{target: HTMLSelectElement}} event */
function chooseTheme({ target }) {
  inBrowser.set("theme", target.value || null);
  applyTheme();
}

/** @param {{target: HTMLInputElement}} event */
function chooseSound({ target }) {
  inBrowser.set("sound", target.checked ? "on" : null);
}
