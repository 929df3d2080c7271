/** The selected Eido, the winds and the picture. */

/** @import {Atlas} from "../chart/atlas.js" */
/** @import {Terrain} from "../chart/types.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Eido, Picture} from "./draft.js" */

import { isBarrier } from "../chart/atlas.js";
import { icon, path } from "../chart/svg.js";
import { TERRAINS } from "../chart/terrain.js";
import { messageOf, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import {
  button,
  COORDINATE,
  checkControl,
  choiceControl,
  choicesOf,
  columns,
  EIDO_NUMBER,
  numberControl,
  numbersIn,
  textControl,
} from "./controls.js";
import * as edits from "./edits.js";
import { MOST_PICTURE_MIB, PICTURE_TYPES, readPicture } from "./files.js";

/** @type {(desk: Desk, atlas: Atlas) => HTMLElement[]} */
export function boardPanel(desk, atlas) {
  const eido = desk.eido(desk.selected);
  return [
    eido ? eidoSection(desk, eido) : h("p", { class: "soft" }, t("editor.eido.none")),
    windSection(desk, atlas),
    pictureSection(desk, atlas),
  ];
}

/** @type {(desk: Desk, eido: Eido) => HTMLElement} */
function eidoSection(desk, eido) {
  const { draft } = desk;
  const { number } = eido;
  const wind = desk.verdict.winds.find((candidate) => candidate.eido === number);
  /** @param {Partial<Eido>} fields */
  const change = (fields) => desk.edit(edits.changeEidos(draft, [number], fields));
  /** @param {number | null} to */
  function renumber(to) {
    desk.selected = to;
    desk.edit(edits.renumber(draft, number, to ?? number));
  }
  /** @param {string} typed */
  function link(typed) {
    const numbers = numbersIn(typed);
    if (numbers) desk.edit(edits.setNeighbours(draft, number, numbers));
    else toast(t("editor.not_numbers", { typed }));
  }
  /** @param {"x" | "y"} axis */
  const coordinate = (axis) =>
    numberControl(
      axis,
      eido[axis],
      (value) => desk.edit(edits.moveEido(draft, eido, { ...eido, [axis]: value })),
      COORDINATE,
    );
  const regions = new Set(draft.eidos.flatMap(({ region }) => region || []));
  return h(
    "section",
    { class: "stack", "data-key": `eido ${draft.eidos.indexOf(eido)}` },
    h("h2", {}, t("chart.eido", { number })),
    wind && h("p", { class: "notice accent" }, t("editor.wind.from_here", wind)),
    columns(
      numberControl(t("editor.eido.number"), number, renumber, { ...EIDO_NUMBER, required: true }),
      choiceControl(
        t("editor.eido.terrain"),
        eido.terrain,
        (terrain) => change({ terrain: /** @type {Terrain} */ (terrain) }),
        choicesOf(TERRAINS, (terrain) => t(`chart.terrain.${terrain}`)),
      ),
      textControl(t("editor.name"), eido.name, (name) => change({ name })),
      textControl(t("editor.eido.region"), eido.region, (region) => change({ region }), {
        list: "regions",
      }),
      coordinate("x"),
      coordinate("y"),
    ),
    h(
      "datalist",
      { id: "regions" },
      Array.from(regions, (value) => h("option", { value })),
    ),
    textControl(t("editor.eido.neighbours"), eido.neighbours.join(", "), link, { maxlength: null }),
    button(t("editor.eido.remove"), () => desk.edit(edits.removeEido(draft, number)), "danger"),
  );
}

/** @type {(desk: Desk, atlas: Atlas) => HTMLElement} */
function windSection(desk, atlas) {
  function linkTouching() {
    const pairs = atlas.cells.flatMap((cell) =>
      cell.sides
        .filter((side) => isBarrier(cell, side, atlas.spacing))
        .flatMap(({ beyond }) =>
          beyond ? { from: cell.eido.number, to: beyond.eido.number } : [],
        ),
    );
    if (pairs.length > 0) desk.edit(edits.addLinks(desk.draft, pairs));
    else toast(t("editor.link_touching.none"));
  }
  /** @type {(way: string, d: string) => HTMLElement} */
  const key = (way, d) =>
    h("li", {}, icon(11, [path(`editor-wind editor-${way}`, d)]), t(`editor.wind.${way}`));
  return h(
    "section",
    { class: "stack", "data-key": "wind" },
    h("h2", {}, t("editor.wind.title")),
    button(t("editor.link_touching"), linkTouching),
    checkControl(t("editor.wind.show"), desk.showsWinds, (showsWinds) =>
      desk.choose({ showsWinds }),
    ),
    h(
      "ul",
      { class: "editor-key soft" },
      key("highest", "M-9 0H9M2-4L9 0 2 4Z"),
      key("lowest", "M-9 0H9M2-4L9 0 2 4"),
    ),
  );
}

/** @type {(desk: Desk, atlas: Atlas) => HTMLElement} */
function pictureSection(desk, atlas) {
  const { picture } = desk.draft;
  const remove = () => desk.edit({ ...desk.draft, picture: null });
  const choose = () => choosePicture(desk, atlas);
  return h(
    "section",
    { class: "stack", "data-key": "picture" },
    h("h2", {}, t("editor.picture.title")),
    h("p", { class: "soft" }, t("editor.picture.about", { limit: MOST_PICTURE_MIB })),
    picture && pictureBox(desk, picture),
    h(
      "div",
      { class: "row" },
      button(t("editor.picture.choose"), choose),
      picture && button(t("editor.picture.remove"), remove, "danger"),
    ),
  );
}

/** @type {(desk: Desk, picture: Picture) => HTMLElement} */
function pictureBox(desk, picture) {
  const fields = /** @type {const} */ (["x", "y", "width", "height"]).map((name) =>
    numberControl(
      t(`editor.picture.box.${name}`),
      picture[name],
      (value) => desk.edit({ ...desk.draft, picture: { ...picture, [name]: value } }),
      name === "x" || name === "y" ? COORDINATE : { ...COORDINATE, min: 1 },
    ),
  );
  return columns(fields);
}

/** @type {(desk: Desk, atlas: Atlas) => void} */
export function choosePicture(desk, atlas) {
  async function onchange() {
    const [file] = input.files ?? [];
    if (!file) return;
    const cover = desk.draft.picture ?? (desk.draft.eidos.length > 0 ? atlas.bounds : null);
    try {
      const picture = await readPicture(file, cover);
      desk.open({ ...desk.draft, picture });
    } catch (error) {
      toast(messageOf(error));
    }
  }
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", accept: PICTURE_TYPES.join(","), onchange });
  input.click();
}
