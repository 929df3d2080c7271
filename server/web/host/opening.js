// Opening a table, and the ways into one.

import { inInvitationOrder, linkControls, seatTitle } from "../invites/link.js";
import { friendsRoot, loopbackWarning } from "../invites/reach.js";
import { seatLink } from "../kit/address.js";
import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { own } from "../kit/lookup.js";
import { Socket } from "../kit/socket.js";

/** @import { Links, ScenarioSummary } from "../kit/types.js" */
/** @import { Host } from "./page.js" */

/**
 * @param {Host} host
 * @param {ScenarioSummary} summary
 */
export async function openTable(host, { scenario, name }) {
  const { table } = await host.socket.request({ type: "create", key: host.key, scenario });
  await showInvitations(host, table, name);
}

/**
 * @param {Host} host
 * @param {ScenarioSummary} summary
 */
export async function openWithPhysicalDice(host, { scenario: bundled, name }) {
  const { socket, key } = host;
  const { scenario: original } = await socket.request({ type: "check", key, scenario: bundled });
  const scenario = { ...original, options: { ...original?.options, dice: "physical" } };
  const { table } = await socket.request({ type: "create", key, scenario });
  await showInvitations(host, table, name);
}

/**
 * @param {Host} host
 * @param {string} table
 * @param {string} name
 */
export async function showInvitations(host, table, name) {
  const links = await host.socket.request({ type: "links", key: host.key, table });
  const rows = inInvitationOrder(links.seats).map((seat) =>
    h("li", {}, h("strong", {}, seatTitle(seat)), linkControls(links, seat, host)),
  );
  const sit = h("a", { class: "button primary", href: gmLink(links) }, t("host.sit"), icon("next"));
  const content = h(
    "div",
    { class: "stack" },
    h("p", {}, t("invite.how")),
    loopbackWarning(friendsRoot(links)),
    h("ul", { class: "seat-list" }, rows),
    h("div", { class: "row dialog-foot" }, sit),
  );
  openDialog(name, content, { wide: true });
}

/**
 * @param {Host} host
 * @param {string} table
 */
export async function takeGmSeat({ socket, key }, table) {
  location.assign(gmLink(await socket.request({ type: "links", key, table })));
}

/**
 * Opens a table, gives every character but the first player's to a bot, and takes that seat.
 * @param {Host} host
 * @param {string} scenario
 */
export async function playAlone({ socket, key }, scenario) {
  const { table, tokens } = await socket.request({ type: "create", key, scenario });
  const gm = new Socket({ greet: (ask) => ask({ type: "join", table, token: tokens.gm }) });
  try {
    const { view } = await gm.request({ type: "view" });
    const player = view.order.find((id) => own(tokens.players, id));
    for (const character of view.order.filter((id) => id !== player)) {
      await gm.request({ type: "command", command: { type: "GiveToBot", character } });
    }
    if (view.paused) await gm.request({ type: "command", command: { type: "Resume" } });
    location.assign(seatLink(table, own(tokens.players, player) ?? tokens.gm));
  } finally {
    gm.close();
  }
}

/** @param {Links} links */
export function gmLink({ table, seats }) {
  return seatLink(table, seats.find(({ role }) => role === "gm")?.token ?? "");
}
