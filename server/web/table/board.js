// Puts what the stage shows on the chart, and turns a picked Eido into a command.

import { createChart } from "../chart/chart.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { own } from "../kit/lookup.js";
import { shadedEidos } from "./clues.js";

/** @import { Marks } from "../chart/types.js" */
/** @import { View } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Stage} stage
 * @param {(id: string) => void} showCharacter
 */
export function boardPanel(stage, showCharacter) {
  const surface = h("div", { class: "board-surface" });
  const prompt = h("div", { class: "board-prompt", role: "status" });
  const chart = createChart(surface, {
    onPick: (eido) => pick(stage, eido),
    onPickCharacter: (id) => {
      // A piece on a lit Eido is only in the way of the Eido.
      const eido = own(stage.view.characters, id)?.eido;
      const lit = stage.picking || stage.actions?.reach.some((reach) => reach.eido === eido);
      if (!lit) showCharacter(id);
    },
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && stage.picking) stage.choose({ picking: null });
  });

  /** @type {View | null} */
  let drawn = null;
  let drawnMarks = "";
  let selected = stage.selected;
  stage.onChange(() => {
    const { view, past, live } = stage;
    if (view !== drawn) {
      const picture = view.board.picture;
      const table = encodeURIComponent(live.table);
      chart.setBoard(view.board, picture && `pictures/${table}/${picture.digest}`);
      chart.setPieces(view, {
        mine: stage.mine,
        animate: drawn !== null && past?.animate !== false,
      });
      const inPlay = own(view.characters, view.turn.character);
      const before = drawn && own(drawn.characters, drawn.turn.character);
      if (inPlay && stage.actor !== null && inPlay.eido !== before?.eido) chart.focus(inPlay.eido);
      drawn = view;
    }
    const asked = stage.selected === selected ? undefined : own(view.characters, stage.selected);
    if (asked) chart.focus(asked.eido);
    selected = stage.selected;
    const marks = marksOf(stage);
    if (JSON.stringify(marks) !== drawnMarks) chart.setMarks(marks);
    drawnMarks = JSON.stringify(marks);
    update(prompt, stage.picking && pickingPrompt(stage, stage.picking));
  });
  return h("div", { class: "board" }, surface, prompt);
}

/**
 * @param {Stage} stage
 * @returns {Marks}
 */
function marksOf(stage) {
  if (stage.picking) return { pickable: "all" };
  const { actions, past } = stage;
  const current = past !== null || (actions?.seq ?? -1) >= stage.live.changedAt;
  const shown = current ? actions : null;
  return {
    reach: shown?.reach ?? [],
    faces: shown?.forecast?.faces ?? [],
    forecast: shown?.forecast?.eidos ?? [],
    shaded: shadedEidos(stage),
    ...past?.marks,
  };
}

/**
 * @param {Stage} stage
 * @param {number} eido
 */
function pick(stage, eido) {
  const { picking } = stage;
  if (picking) {
    stage.choose({ picking: null });
    picking.pick(eido);
    return;
  }
  const path = stage.actions?.reach.find((reach) => reach.eido === eido)?.path;
  if (path && stage.ready) stage.play({ type: "Move", character: stage.actor, path });
}

/**
 * @param {Stage} stage
 * @param {import("./stage.js").Picking} picking
 */
function pickingPrompt(stage, { prompt, fromList }) {
  const stop = () => stage.choose({ picking: null });
  function useList() {
    stop();
    fromList();
  }
  return h(
    "p",
    {},
    h("strong", {}, prompt),
    h("button", { class: "small", onclick: useList }, t("turn.pick_from_list")),
    h("button", { class: "small", onclick: stop }, t("cancel")),
  );
}
