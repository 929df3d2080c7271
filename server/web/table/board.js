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
  const followAction = follower(stage, chart);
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
      drawn = view;
    }
    const asked = stage.selected === selected ? undefined : own(view.characters, stage.selected);
    if (asked) chart.focus(asked.eido);
    selected = stage.selected;
    const marks = marksOf(stage);
    if (JSON.stringify(marks) !== drawnMarks) chart.setMarks(marks);
    drawnMarks = JSON.stringify(marks);
    followAction();
    update(prompt, stage.picking && pickingPrompt(stage, stage.picking));
  });
  return h("div", { class: "board" }, surface, prompt);
}

/**
 * Brings into sight the character that this seat is to play, or where a moment happened.
 * @param {Stage} stage
 * @param {import("../chart/chart.js").Chart} chart
 */
function follower(stage, chart) {
  let followed = "";
  /** @type {number | undefined} */
  let playback;
  return () => {
    const { view, past, actor } = stage;
    const eidos = past?.where ?? [own(view.characters, actor)?.eido ?? []].flat();
    const occasion = JSON.stringify([past?.seq, actor, view.turn.round, eidos]);
    if (occasion === followed) return;
    const playsOn = playback !== undefined && playback === past?.playback;
    chart.follow(eidos, { unlessMoved: playsOn });
    followed = occasion;
    playback = past?.playback;
  };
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
