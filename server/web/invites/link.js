// One seat's link: to read, to copy, to scan, or to open here.

import { seatLink } from "../kit/address.js";
import { messageOf, openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { qrPicture } from "./qr.js";
import { friendsRoot, loopbackWarning } from "./reach.js";

/** @import { Socket } from "../kit/socket.js" */
/** @import { Links, Role, SeatLink } from "../kit/types.js" */

const COPIED_MS = 2000;

/** @param {{role: Role, name: string, characters: readonly string[]}} seat */
export function seatTitle({ role, name }) {
  return name || t(`role.${role}`);
}

/**
 * Players first, then the spectators, then the GM.
 * @template {{role: Role}} Seated
 * @param {readonly Seated[]} seats
 */
export function inInvitationOrder(seats) {
  const roles = ["player", "spectator", "gm"];
  return seats.toSorted((a, b) => roles.indexOf(a.role) - roles.indexOf(b.role));
}

/**
 * @param {Links} links
 * @param {SeatLink} seat
 * @param {{socket: Socket, key?: string}} server
 */
export function linkControls(links, seat, server) {
  const name = seatTitle(seat);
  const url = seatLink(links.table, seat.token, friendsRoot(links));
  const qrLabel = t("invite.qr_for", { name });
  const openLabel = t("invite.open_as", { name });

  async function showQr() {
    try {
      const { rows } = await server.socket.request({ type: "qr", text: url, key: server.key });
      const hint = loopbackWarning(url) ?? h("p", { class: "soft" }, t("invite.qr_hint"));
      openDialog(name, h("div", { class: "stack qr-sheet" }, qrPicture(rows, qrLabel), hint));
    } catch (error) {
      toast(messageOf(error));
    }
  }

  return h(
    "div",
    { class: "link-controls" },
    h("input", {
      readonly: true,
      value: url,
      "aria-label": t("invite.link_for", { name }),
      onfocus: ({ target }) => target.select(),
    }),
    h(
      "button",
      { class: "copy", onclick: ({ currentTarget }) => copyFieldBefore(currentTarget) },
      icon("copy"),
      h("span", { "aria-live": "polite" }, t("invite.copy")),
    ),
    h(
      "button",
      { class: "square", "aria-label": qrLabel, title: qrLabel, onclick: showQr },
      icon("qr"),
    ),
    h(
      "a",
      {
        class: "button square",
        href: seatLink(links.table, seat.token),
        target: "_blank",
        "aria-label": openLabel,
        title: openLabel,
      },
      icon("next"),
    ),
  );
}

/** @param {HTMLButtonElement} button */
export async function copyFieldBefore(button) {
  const field = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  const label = /** @type {HTMLElement} */ (button.lastElementChild);
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain http has no clipboard API, but may still copy a selection.
    field.select();
    copied = document.execCommand("copy");
  }
  label.textContent = copied ? t("invite.copied") : t("invite.copy_by_hand");
  if (copied) button.focus();
  setTimeout(() => {
    label.textContent = t("invite.copy");
  }, COPIED_MS);
}
