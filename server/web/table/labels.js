// The name of a command, as on its button.

import { t } from "../kit/i18n.js";
import { own } from "../kit/lookup.js";
import { itemName, nameOf, placeOf } from "./cast.js";

/** @import { Command, View } from "../kit/types.js" */

/**
 * @param {View} view
 * @param {Command} command
 */
export function commandLabel(view, command) {
  const eido = command.destination ?? command.path?.at(-1);
  return t(`do.${variantOf(view, command)}`, {
    target: command.target ? nameOf(view, command.target) : "…",
    item: command.item ? findItemName(view, command) : "…",
    place: eido === undefined ? "…" : placeOf(view, eido),
  });
}

/**
 * @param {View} view
 * @param {Command} command
 */
function variantOf(view, command) {
  const actor = own(view.characters, command.character);
  const target = own(view.characters, command.target);
  switch (command.type) {
    case "Drift":
      return actor?.motion === "adrift" ? "Drift.sea" : "Drift";
    case "Attack":
      return command.item ? "Attack.item" : "Attack";
    case "Damage":
      return command.lethal ? "Damage.lethal" : "Damage";
    case "Disarm":
      return command.keep === false ? "Disarm.away" : "Disarm";
    case "Escape":
      if (command.skill) return "Escape.skill";
      return actor?.pinned_by ? "Escape.pin" : "Escape";
    case "Gag":
      return command.on === false ? "Gag.off" : "Gag";
    case "Grapple":
      return target?.grappling.some((id) => id !== command.character) ? "Grapple.join" : "Grapple";
    case "Pin":
      return target?.pinned_by === command.character ? "Pin.renew" : "Pin";
    default:
      return command.type;
  }
}

/**
 * @param {View} view
 * @param {Command} command
 */
function findItemName(view, { item, target, character }) {
  const holders = [target, character, ...view.order].map((id) => own(view.characters, id));
  const found =
    holders.map((holder) => holder && own(holder.items, item)).find(Boolean) ??
    view.lying.find(({ id }) => id === item);
  return found ? itemName(found, item) : item;
}
