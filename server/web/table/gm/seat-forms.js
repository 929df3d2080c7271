// The GM's forms for seats.

import { seatTitle } from "../../invites/link.js";
import { h } from "../../kit/dom.js";
import { inputField, selectField, textOf } from "../../kit/fields.js";
import { t } from "../../kit/i18n.js";
import { own } from "../../kit/lookup.js";
import { charactersOf, nameOf } from "../cast.js";
import { characterChecks, commandForm } from "./form.js";

/** @import { Seat } from "../../kit/types.js" */
/** @import { Stage } from "../stage.js" */

/**
 * A late joiner most likely comes for the newest player character that has no seat.
 * @param {Stage} stage
 */
export function inviteForm(stage) {
  const view = stage.liveView;
  const waiting = charactersOf(view, "gm").findLast((id) => !own(view.sheets, id)?.npc);
  const name = waiting && nameOf(view, waiting);
  const plays = characterChecks(view, t("seats.characters"), waiting ? [waiting] : []);
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => plays.toggleAttribute("disabled", target.value !== "player");
  const roles = ["player", "spectator"].map((value) => ({ value, label: t(`role.${value}`) }));
  commandForm(stage, {
    title: t("seats.add"),
    action: t("do.Invite"),
    fields: [
      inputField(t("form.name"), { name: "name", value: name, required: true, maxlength: 100 }),
      selectField(t("seats.role"), { name: "role", onchange }, roles),
      plays,
    ],
    command: (data) => ({
      type: "Invite",
      name: textOf(data, "name"),
      role: data.get("role"),
      characters: data.getAll("characters"),
    }),
  });
}

/**
 * @param {Stage} stage
 * @param {Seat & {id: string}} seat
 */
export function assignForm(stage, seat) {
  commandForm(stage, {
    title: seatTitle(seat),
    action: t("do.Assign"),
    fields: characterChecks(stage.liveView, t("seats.characters"), seat.characters),
    command: (data) => ({ type: "Assign", seat: seat.id, characters: data.getAll("characters") }),
  });
}

/**
 * @param {Stage} stage
 * @param {Seat & {id: string}} seat
 */
export function revokeForm(stage, seat) {
  const ownSeat = seat.id === stage.live.seat;
  commandForm(stage, {
    title: seatTitle(seat),
    action: t("do.Revoke"),
    danger: true,
    fields: [
      h("p", {}, t(ownSeat ? "seats.revoke_own" : "seats.revoke_why")),
      inputField(t("seats.hand_over"), { name: "name", maxlength: 100 }),
    ],
    command: (data) => ({ type: "Revoke", seat: seat.id, name: textOf(data, "name") || null }),
  });
}
