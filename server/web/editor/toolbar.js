/** The tools, and the choices that go with the one in hand. */

/** @import {Desk, ToolName} from "./desk.js" */

import { path } from "../chart/svg.js";
import { TERRAINS, terrainIcon } from "../chart/terrain.js";
import { h, svg } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { choiceControl, EIDO_NUMBER, numberControl } from "./controls.js";

/** @type {Record<ToolName, string>} */
const TOOLS = {
  select: "M6 3l13 9-6 1.5L10 20z",
  add: "M12 2.5l8 4.7v9.6l-8 4.7-8-4.7V7.2zM12 8v8M8 12h8",
  link: "M8 16l8-8M6 15a3 3 0 100 6 3 3 0 000-6zM18 3a3 3 0 100 6 3 3 0 000-6z",
  paint: "M20 3L10 12l2.5 2.5zM9 14c-4 0-2 5-6 6 5 2 9-1 8-4z",
  number: "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15",
  character: "M12 4a4 4 0 100 8 4 4 0 000-8zM5 21c1-8 13-8 14 0z",
  home: "M3 12l9-8 9 8M6 10v10h12V10",
  coin: "M12 4a8 8 0 100 16 8 8 0 000-16zM10 10h4v4h-4z",
  erase: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/** @param {string} d */
export const strokeIcon = (d) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path("", d));

/** @param {Desk} desk */
export function toolButtons(desk) {
  const names = /** @type {ToolName[]} */ (Object.keys(TOOLS));
  return names.map((tool) => {
    const tab = tool === "character" || tool === "home" ? "characters" : "board";
    const selected = tool === "link" ? null : desk.selected;
    const attributes = {
      class: "quiet",
      "aria-pressed": tool === desk.tool,
      onclick: () => desk.choose({ tool, selected, tab: tool === "coin" ? "scenario" : tab }),
    };
    return h("button", attributes, strokeIcon(TOOLS[tool]), t(`editor.tool.${tool}`));
  });
}

/** @param {Desk} desk */
export function toolChoices(desk) {
  return [h("p", { class: "soft" }, t(`editor.hint.${desk.tool}`)), choicesFor(desk)];
}

/** @param {Desk} desk */
function choicesFor(desk) {
  const { tool, draft } = desk;
  if (tool === "add" || tool === "paint") {
    const buttons = TERRAINS.map((terrain) => {
      const onclick = () => desk.choose({ terrain });
      const attributes = { class: "small", "aria-pressed": terrain === desk.terrain, onclick };
      return h("button", attributes, terrainIcon(terrain), t(`chart.terrain.${terrain}`));
    });
    const label = t("editor.terrain_to_use");
    return h("div", { class: "editor-terrains", role: "group", "aria-label": label }, buttons);
  }
  if (tool === "number") {
    /** @param {number | null} number */
    const set = (number) => desk.choose({ nextNumber: number ?? 1 });
    return numberControl(t("editor.next_number"), desk.nextNumber, set, EIDO_NUMBER);
  }
  if (tool !== "character" && tool !== "home") return null;
  const names = draft.characters.map(({ id, name }) => name || id);
  if (tool === "character") names.push(t("editor.character.new"));
  const choices = names.map((label, index) => ({ value: `${index}`, label }));
  /** @param {string} index */
  const set = (index) => desk.choose({ character: Number(index) });
  return choiceControl(t("editor.character.whose"), desk.character, set, choices);
}
