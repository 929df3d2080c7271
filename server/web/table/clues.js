// The coins, and what the clues say of where they are.

import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { own } from "../kit/lookup.js";
import { tellClue } from "../story/story.js";
import { avatar, nameOf, placeOf } from "./cast.js";

/** @import { Coin, View } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

const STATE_TONES = { hidden: "", found: "gold", home: "good" };

/** @param {Stage} stage */
export function cluesPanel(stage) {
  const panel = h("div", { class: "panel stack" });
  stage.onChange(() => {
    const { options, coins } = stage.view;
    update(
      panel,
      h("p", { class: "soft" }, t(`goal.how.${options.goal}`)),
      coins.map((coin, index) => coinCard(stage, coin, index + 1)),
    );
  });
  return panel;
}

/** @param {Stage} stage */
export function shadedEidos(stage) {
  const coin = shadedCoin(stage);
  return coin === null ? [] : eidosLeft(stage.view, coin);
}

/**
 * The hidden coin that the reader chose, or else the one that the latest clue is about.
 * @param {Stage} stage
 */
function shadedCoin({ view, shadedCoin: chosen }) {
  if (chosen === null) return null;
  const hidden = view.coins.filter(({ state }) => state === "hidden").map(({ id }) => id);
  const clued = view.clues.map(({ coin }) => coin).filter((coin) => hidden.includes(coin));
  return clued.find((coin) => coin === chosen) ?? clued.at(-1) ?? null;
}

/**
 * @param {View} view
 * @param {string} coin
 */
function eidosLeft({ clues, searched }, coin) {
  const [first, ...others] = clues.filter((clue) => clue.coin === coin).map(({ eidos }) => eidos);
  const alsoIn = others.map((eidos) => new Set(eidos));
  const empty = new Set(searched);
  return (first ?? []).filter((eido) => !empty.has(eido) && alsoIn.every((set) => set.has(eido)));
}

/**
 * @param {Stage} stage
 * @param {Coin} coin
 * @param {number} number
 */
function coinCard(stage, coin, number) {
  return h(
    "section",
    { class: "coin-card", "data-key": coin.id },
    h(
      "div",
      { class: "row" },
      h("h3", {}, icon("coin"), " ", t("clues.coin", { number })),
      h("span", { class: `badge ${STATE_TONES[coin.state]}` }, t(`clues.state.${coin.state}`)),
    ),
    coin.state === "hidden" && cluesTo(stage, coin.id),
    coin.state === "found" && h("p", { class: "soft" }, whereabouts(stage.view, coin.id)),
  );
}

/**
 * @param {Stage} stage
 * @param {string} coin
 */
function cluesTo(stage, coin) {
  const { view, story } = stage;
  const clues = view.clues.filter((clue) => clue.coin === coin);
  if (clues.length === 0) return [h("p", { class: "soft" }, t("clues.none"))];
  const shaded = shadedCoin(stage) === coin;
  const onclick = () => stage.choose({ shadedCoin: shaded ? null : coin });
  const shade = { class: "switch quiet", role: "switch", "aria-checked": shaded, onclick };
  const lines = clues.map(({ character, clue }) =>
    h("li", {}, avatar(view, character), tellClue(story, clue)),
  );
  return [
    h("ul", { class: "items" }, lines),
    h(
      "div",
      { class: "row" },
      h("span", { class: "soft grow" }, t("clues.left", { count: eidosLeft(view, coin).length })),
      h("button", shade, t("clues.shade")),
    ),
  ];
}

/**
 * @param {View} view
 * @param {string} coin
 */
function whereabouts(view, coin) {
  const lying = view.lying.find(({ id }) => id === coin);
  if (lying) return t("clues.lying", { place: placeOf(view, lying.eido) });
  const carrier = Object.entries(view.characters).find(([, { items }]) => own(items, coin));
  return carrier && t("clues.carried_by", { name: nameOf(view, carrier[0]) });
}
