// Where the wind or the sea may take someone.

import { h } from "../kit/dom.js";
import { percent, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { eidoOf, placeOf } from "./cast.js";
import { dieFace } from "./dice.js";

/** @import { Actions, View } from "../kit/types.js" */

const SEA = ["sea", "reef"];
const HARMFUL = ["crash", "splash", "drown"];

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function forecastTable(view, { character, offers, forecast }) {
  if (forecast === null) return null;
  const { faces, wound, drowning } = forecast;
  // A pause takes the offer away, but the roll is still this turn's.
  const owed = view.turn.must_drift && view.turn.character === character;
  const thisTurn = owed || offers.some(({ command }) => command.type === "Drift");
  /** @param {number} number */
  const isSea = (number) => SEA.includes(eidoOf(view, number)?.terrain ?? "");
  const rows = faces.map(({ face, eido, result }) =>
    h(
      "li",
      { class: HARMFUL.includes(result) ? "face harmful" : "face" },
      dieFace(6, face),
      h(
        "span",
        {},
        t(`forecast.${result}`, { place: placeOf(view, eido) }),
        " ",
        isSea(eido) && icon("wave"),
      ),
    ),
  );
  return h(
    "div",
    { class: "forecast" },
    !thisTurn && h("h3", { class: "eyebrow" }, t("forecast.next_turn")),
    h("ol", { class: "faces" }, rows),
    h(
      "p",
      { class: "row soft" },
      t("forecast.in_the_end"),
      h("span", { class: "badge gold" }, t("forecast.wound", { chance: percent(wound.value) })),
      h(
        "span",
        { class: drowning.value > 0 ? "badge danger" : "badge" },
        t("forecast.drowning", { chance: percent(drowning.value) }),
      ),
    ),
  );
}
