/** Starting from something: a file, a bundled scenario or nothing. */

/** @import {Replies, ScenarioSummary} from "../kit/types.js" */
/** @import {Desk} from "./desk.js" */

import { messageOf, openForm, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { checkField, inputField, textOf } from "../kit/fields.js";
import { t } from "../kit/i18n.js";
import { button, numbersIn } from "./controls.js";
import { blankDraft, draftOf } from "./draft.js";
import { blobOf } from "./files.js";

/** @type {(desk: Desk, bundled: ScenarioSummary[]) => void} */
export function openSomething(desk, bundled) {
  /** @param {FormData} data */
  async function submit(data) {
    const typed = textOf(data, "sea_tiles");
    const seaTiles = numbersIn(typed);
    if (!seaTiles) throw new Error(t("editor.not_numbers", { typed }));
    const file = /** @type {File} */ (data.get("file"));
    take(desk, await desk.host.read(file, seaTiles), data.has("keep"));
  }
  /** @param {string} name */
  async function openBundled(name) {
    dialog.close();
    try {
      take(desk, await desk.host.check(name), false);
    } catch (error) {
      toast(messageOf(error));
    }
  }
  function openBlank() {
    dialog.close();
    desk.open(blankDraft(t("editor.untitled")));
  }
  const awaitsMap = desk.draft.eidos.length === 0 && desk.draft.characters.length > 0;
  const fields = [
    h("h3", { class: "eyebrow" }, t("editor.open.start_from")),
    h(
      "div",
      { class: "row" },
      button(t("editor.open.blank"), openBlank),
      bundled.map(({ scenario, name }) => button(name, () => openBundled(scenario))),
    ),
    h("h3", { class: "eyebrow" }, t("editor.open.or_file")),
    h("p", { class: "soft" }, t("editor.open.formats")),
    inputField(t("editor.open.file"), { name: "file", type: "file", required: true }),
    inputField(t("editor.open.sea_tiles"), { name: "sea_tiles", placeholder: "13, 14" }),
    checkField(t("editor.open.keep"), { name: "keep", checked: awaitsMap }),
  ];
  const title = t("editor.open.title");
  const dialog = openForm({ title, fields, action: t("editor.open.action"), submit });
}

/** @type {(desk: Desk, reply: Replies["check"], boardOnly: boolean) => void} */
function take(desk, { scenario, picture, problems, notices }, boardOnly) {
  if (!scenario) {
    throw new Error(problems.map(({ place, message }) => `${place}: ${message}`).join("\n"));
  }
  const file = picture && scenario.picture ? blobOf(picture, scenario.picture.media_type) : null;
  const opened = draftOf(scenario, file);
  const draft = boardOnly
    ? { ...desk.draft, eidos: opened.eidos, picture: opened.picture ?? desk.draft.picture }
    : opened;
  desk.open(draft, [...problems, ...notices]);
}
