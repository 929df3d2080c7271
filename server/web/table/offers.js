// The buttons for what `actions` offers, and the list of what it rules out.
// Only their order and prominence are decided here.

import { openForm } from "../kit/dialog.js";
import { h, singleClick } from "../kit/dom.js";
import { checkField, inputField, textOf } from "../kit/fields.js";
import { percent, refusalText, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { placeOf } from "./cast.js";
import { commandLabel } from "./labels.js";

/** @import { Actions, Offer, View } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/** These have controls of their own. */
const ELSEWHERE = ["Move", "Say", "Orders", "Cast"];
const SELDOM = ["Draw", "Stow", "Drop", "Retrieve", "Cast"];

/**
 * @param {Stage} stage
 * @param {Actions} actions
 */
export function offerControls(stage, actions) {
  // Spells are offered by kind. One button stands for them all, and the player names the spell.
  const spell = actions.offers.find(({ command }) => command.type === "Cast");
  const offers = actions.offers.filter(({ command }) => !ELSEWHERE.includes(command.type));
  if (spell) offers.push({ ...spell, chance: null });
  const ending = offers.find(({ command }) => command.type === "EndTurn");
  const seldom = offers.filter(isSeldom);
  const usual = offers.filter((offer) => offer !== ending && !isSeldom(offer));
  const next = actions.reach.length > 0 ? undefined : nextStep(usual, ending);
  /** @param {Offer} offer */
  const button = (offer) => offerButton(stage, offer, offer === next);
  const whyNot = whyNotLines(stage.view, actions);
  const others = usual.filter((offer) => offer !== next);
  return [
    actions.reach.length > 0 && reachList(stage, actions),
    next && next !== ending && button(next),
    others.length > 0 && h("div", { class: "offers" }, others.map(button)),
    h(
      "div",
      { class: "folds" },
      seldom.length > 0 &&
        fold("more", t("turn.more"), h("div", { class: "offers" }, seldom.map(button))),
      whyNot.length > 0 && fold("why", t("turn.why_not"), h("ul", { class: "why-not" }, whyNot)),
    ),
    ending && h("div", { class: "turn-foot" }, button(ending)),
  ];
}

/** @param {Offer} offer */
function isSeldom({ command }) {
  return SELDOM.includes(command.type) || command.keep === false;
}

/**
 * The one button to stress, unless the choice is really the player's.
 * @param {Offer[]} usual
 * @param {Offer | undefined} ending
 */
function nextStep(usual, ending) {
  const roll = usual.find(({ command }) => ["Drift", "RollMovement"].includes(command.type));
  return roll ?? (usual.every(({ cost }) => cost === "free") ? ending : undefined);
}

/**
 * @param {Stage} stage
 * @param {Offer} offer
 * @param {boolean} primary
 */
function offerButton(stage, { command, chance, cost, rule }, primary) {
  const plain = ["Drift", "RollMovement", "EndTurn"].includes(command.type);
  const onclick = singleClick(() => {
    if (!stage.ready) return;
    if (command.type === "Cast") openCastForm(stage, command.character);
    else stage.play(command);
  });
  return h(
    "button",
    {
      class: `${plain ? "step" : "offer"}${primary ? " primary" : ""}`,
      "data-key": JSON.stringify(command),
      "data-command": command.type,
      "aria-disabled": !stage.ready,
      title: t("turn.rule", { rule }),
      onclick,
    },
    plain && command.type !== "EndTurn" && icon("die"),
    h("span", { class: "offer-name" }, commandLabel(stage.view, command)),
    !plain && h("span", { class: "offer-cost" }, t(`cost.${cost}`)),
    chance &&
      h(
        "span",
        { class: "offer-odds", title: t("turn.odds", { exact: chance.exact }) },
        percent(chance.value),
      ),
  );
}

/**
 * @param {Stage} stage
 * @param {Actions} actions
 */
function reachList(stage, { reach, character }) {
  const buttons = reach.map(({ eido, path }) => {
    const onclick = singleClick(() => stage.ready && stage.play({ type: "Move", character, path }));
    const attributes = { class: "small", "data-key": eido, "aria-disabled": !stage.ready, onclick };
    return h("button", attributes, placeOf(stage.view, eido));
  });
  return h(
    "div",
    { class: "reach" },
    h("p", {}, icon("steps"), h("strong", {}, t("turn.pick_eido"))),
    fold("reach", t("turn.pick_from_list"), h("div", { class: "row" }, buttons)),
  );
}

/**
 * One line for each reason, naming all that it rules out.
 * @param {View} view
 * @param {Actions} actions
 */
export function whyNotLines(view, actions) {
  /** @type {Map<string, {rule: string | null, labels: Set<string>}>} */
  const reasons = new Map();
  for (const refusal of actions.ruled_out) {
    const why = refusalText(refusal);
    const reason = reasons.get(why) ?? { rule: refusal.rule, labels: new Set() };
    reason.labels.add(commandLabel(view, refusal.command));
    reasons.set(why, reason);
  }
  return [...reasons].map(([why, { rule, labels }]) =>
    h(
      "li",
      {},
      h("p", {}, why, " ", rule && h("span", { class: "badge" }, t("turn.rule", { rule }))),
      h("p", { class: "soft" }, [...labels].join(" · ")),
    ),
  );
}

/**
 * @param {string} key
 * @param {string} summary
 * @param {HTMLElement} content
 */
function fold(key, summary, content) {
  return h("details", { "data-key": key }, h("summary", {}, summary), content);
}

/**
 * @param {Stage} stage
 * @param {string} character
 */
function openCastForm(stage, character) {
  const needs = ["verbal", "somatic", "material"];
  openForm({
    title: t("cast.title"),
    action: t("cast.action"),
    fields: [
      inputField(t("cast.spell"), { name: "spell", required: true, maxlength: 100 }),
      inputField(t("cast.level"), { name: "level", type: "number", min: 0, max: 9, value: 0 }),
      needs.map((name) => checkField(t(`cast.${name}`), { name })),
    ],
    submit(data) {
      const command = {
        type: "Cast",
        character,
        spell: textOf(data, "spell"),
        level: Number(data.get("level")),
        ...Object.fromEntries(needs.map((name) => [name, data.has(name)])),
      };
      return stage.outbox.send(command, stage.live.seq);
    },
  });
}
