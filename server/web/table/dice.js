// Dice: how one looks, and asking for those that are rolled at a real table.

import { h, singleClick, svg } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { tellPurpose } from "../story/story.js";
import { avatar, nameOf } from "./cast.js";
import { commandLabel } from "./labels.js";

/** @import { DieWanted } from "./outbox.js" */
/** @import { Stage } from "./stage.js" */

/** Each face's pips, as cells of a three-by-three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_BUTTONS = 20;
const touchScreen = matchMedia("(pointer: coarse)");

/**
 * @param {number} sides
 * @param {number} face
 */
export function dieFace(sides, face) {
  if (sides !== 6) return h("span", { class: "die" }, h("small", {}, face));
  const pips = PIPS[face - 1].map((cell) =>
    svg("circle", { cx: 5 + (cell % 3) * 5, cy: 5 + Math.floor(cell / 3) * 5, r: 1.8 }),
  );
  const picture = svg("svg", { viewBox: "0 0 20 20", role: "img", "aria-label": face }, pips);
  return h("span", { class: "die" }, picture);
}

/**
 * @param {Stage} stage
 * @param {DieWanted} wanted
 */
export function diePrompt(stage, { command, dice, next }) {
  const { view, outbox } = stage;
  const { sides, character } = next;
  const whose = [character && nameOf(view, character), tellPurpose(stage.story, next.purpose)];
  const soFar = dice.map((die) => dieFace(die.sides, die.face));
  const takeBack = { class: "small quiet", onclick: () => outbox.takeBackDie() };
  return [
    h(
      "div",
      { class: "turn-head", "data-key": `die ${dice.length}`, "data-die": dice.length },
      character ? avatar(view, character) : h("span", { class: "avatar plain" }, sides),
      h(
        "h2",
        { id: "die-sides", tabindex: -1, "aria-describedby": "die-purpose" },
        t("dice.roll", { sides }),
      ),
      h("p", { class: "soft", id: "die-purpose" }, whose.filter(Boolean).join(" · ")),
    ),
    (sides > MOST_BUTTONS || !touchScreen.matches) && faceEntry(stage, sides, dice.length),
    sides <= MOST_BUTTONS && facePad(stage, sides),
    h(
      "div",
      { class: "row soft" },
      h("strong", {}, commandLabel(view, command)),
      soFar,
      soFar.length > 0 && h("button", takeBack, t("dice.back")),
      h("span", { class: "grow" }),
      h("button", { class: "small", onclick: () => outbox.abandonDice() }, t("cancel")),
    ),
  ];
}

/**
 * @param {Stage} stage
 * @param {number} sides
 */
function facePad({ outbox }, sides) {
  const buttons = Array.from({ length: sides }, (_, index) => {
    const face = index + 1;
    const onclick = singleClick(() => outbox.giveDie(face));
    const attributes = { "aria-disabled": outbox.waitingForGame, onclick };
    return h("button", attributes, sides === 6 ? dieFace(sides, face) : face);
  });
  return h("div", { class: "die-pad", role: "group", "aria-label": t("dice.which") }, buttons);
}

/**
 * @param {Stage} stage
 * @param {number} sides
 * @param {number} rolled How many dice came before.
 */
function faceEntry({ outbox }, sides, rolled) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    outbox.giveDie(Number(new FormData(event.target).get("face")));
  }
  const input = h("input", {
    name: "face",
    type: "number",
    min: 1,
    max: sides,
    required: true,
    "aria-describedby": "die-sides die-purpose",
  });
  return h(
    "form",
    { class: "row die-entry", "data-key": `entry ${rolled}`, onsubmit },
    h("label", { class: "row" }, t("dice.which"), input),
    h("button", { class: "primary" }, t("dice.enter")),
  );
}
