// The seats that the GM can look, or export, as.

import { inInvitationOrder, seatTitle } from "../invites/link.js";
import { own } from "../kit/lookup.js";

/** @import { View } from "../kit/types.js" */

/**
 * @param {View} view
 * @param {string} id
 */
export function seatName(view, id) {
  const seat = own(view.seats, id);
  return seat ? seatTitle(seat) : id;
}

/** @param {View} view */
export function seatChoices(view) {
  const seats = Object.entries(view.seats).map(([id, seat]) => ({ ...seat, id }));
  return inInvitationOrder(seats).map((seat) => ({ value: seat.id, label: seatTitle(seat) }));
}
