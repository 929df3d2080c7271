// The characters in the order of their turns.

import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { own } from "../kit/lookup.js";
import { avatar, botPlays, nameOf, seatsOf, statusesOf } from "./cast.js";

/** @import { Character, Sheet } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Stage} stage
 * @param {(id: string) => void} showCharacter
 */
export function partyPanel(stage, showCharacter) {
  const list = h("ol", { class: "party" });
  /** @type {string | null} */
  let inPlay = null;
  stage.onChange(() => {
    const { view } = stage;
    list.ariaLabel = t("party.title");
    update(
      list,
      view.order.map((id) => member(stage, id, () => showCharacter(id))),
    );
    if (inPlay === view.turn.character) return;
    inPlay = view.turn.character;
    const current = list.querySelector("[aria-current=true]")?.parentElement;
    if (current)
      list.scrollLeft = current.offsetLeft - (list.clientWidth - current.clientWidth) / 2;
  });
  return list;
}

/**
 * @param {Character} character
 * @param {Sheet} sheet
 */
export function healthBar({ hit_points, nonlethal, conditions }, sheet) {
  const most = conditions.includes("dead") ? 0 : 1;
  /** @param {number} points */
  const share = (points) => Math.max(0, Math.min(most, points / sheet.hit_points));
  return h("span", {
    class: share(hit_points) <= 1 / 3 ? "health low" : "health",
    "--left": share(hit_points),
    "--unbruised": share(hit_points - nonlethal),
  });
}

/**
 * @param {Stage} stage
 * @param {string} id
 * @param {() => void} onclick
 */
function member(stage, id, onclick) {
  const { view, live } = stage;
  const character = own(view.characters, id);
  const sheet = own(view.sheets, id);
  if (!character || !sheet) return null;
  const [status] = statusesOf(view, id);
  const coins = Object.values(character.items).filter((item) => item.coin).length;
  const health = t("party.health", { left: character.hit_points, full: sheet.hit_points });
  const connected = seatsOf(view, id).some((seat) => live.connectedSeats.has(seat));
  const presence = t(connected ? "seats.connected" : "seats.not_connected");
  const player = botPlays(view, id)
    ? h("span", { class: "member-bot", role: "img", "aria-label": t("seats.bot") }, icon("bot"))
    : h("span", {
        class: connected ? "presence on" : "presence",
        role: "img",
        "aria-label": presence,
        title: presence,
      });
  return h(
    "li",
    { "data-key": id },
    h(
      "button",
      { class: "member", "aria-current": view.turn.character === id && !view.ending, onclick },
      avatar(view, id),
      h(
        "span",
        { class: "member-name" },
        h("strong", {}, nameOf(view, id)),
        !stage.isGm && stage.mine.includes(id) && h("small", {}, t("party.you")),
        coins > 0 &&
          h(
            "span",
            { class: "member-coin", role: "img", "aria-label": t("party.coins", { count: coins }) },
            icon("coin"),
            coins > 1 && coins,
          ),
      ),
      h("span", { class: `member-status ${status?.tone ?? ""}` }, status?.text ?? health),
      healthBar(character, sheet),
      player,
    ),
  );
}
