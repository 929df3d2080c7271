// Who is at the table. The GM also gets each seat's link, and can change the seats.

import { inInvitationOrder, linkControls, seatTitle } from "../invites/link.js";
import { friendsRoot, loopbackWarning } from "../invites/reach.js";
import { openDialog } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { namesOf } from "./cast.js";
import { assignForm, inviteForm, revokeForm } from "./gm/seat-forms.js";
import { report } from "./outbox.js";

/** @import { Links, Seat } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/** @param {Stage} stage */
export function openSeats(stage) {
  const { live, isGm } = stage;
  const content = h("div", { class: "stack" });
  /** @type {Links | null} */
  let links = null;
  let linksAt = -1;

  async function fetchLinks() {
    const seatsChanged = live.commits.some(
      ({ seq, record }) =>
        seq > linksAt && record.events.some(({ type }) => /^(Seat|Link)/.test(type)),
    );
    if (linksAt >= 0 && !seatsChanged) return;
    linksAt = live.seq;
    links = await live.socket.request({ type: "links" });
    draw();
  }

  function draw() {
    const seats = Object.entries(stage.liveView.seats)
      .map(([id, seat]) => ({ id, ...seat }))
      .filter((seat) => !seat.bot || (!isGm && seat.characters.length > 0));
    const invite = { onclick: () => inviteForm(stage) };
    update(
      content,
      links && h("p", {}, t("invite.how")),
      links && loopbackWarning(friendsRoot(links)),
      h(
        "ul",
        { class: "seat-list" },
        inInvitationOrder(seats).map((seat) => seatRow(stage, seat, links)),
      ),
      isGm && h("div", { class: "row" }, h("button", invite, icon("plus"), t("seats.add"))),
    );
    if (isGm) fetchLinks().catch(report);
  }

  const dialog = openDialog(t("seats.title"), content, { wide: isGm });
  live.addEventListener("change", draw);
  dialog.addEventListener("close", () => live.removeEventListener("change", draw));
  draw();
}

/**
 * @param {Stage} stage
 * @param {Seat & {id: string}} seat
 * @param {Links | null} links
 */
function seatRow(stage, seat, links) {
  const link = links?.seats.find((other) => other.seat === seat.id);
  const connected = stage.live.connectedSeats.has(seat.id);
  const plays = namesOf(stage.liveView, seat.characters);
  const presence = t(connected ? "seats.connected" : "seats.not_connected");
  const title = seatTitle(seat);
  const assign = { class: "small quiet", onclick: () => assignForm(stage, seat) };
  const revoke = { class: "small quiet", onclick: () => revokeForm(stage, seat) };
  return h(
    "li",
    { "data-key": seat.id },
    h(
      "div",
      { class: "row" },
      h("strong", {}, title),
      plays && plays !== title && h("span", { class: "soft" }, t("seats.plays", { names: plays })),
      seat.bot
        ? h("span", { class: "badge accent" }, icon("bot"), t("seats.bot"))
        : h("span", { class: connected ? "badge good" : "badge" }, presence),
      stage.isGm &&
        h(
          "span",
          { class: "seat-tools" },
          seat.role === "player" && h("button", assign, t("seats.assign")),
          h("button", revoke, t("seats.revoke")),
        ),
    ),
    links && link && linkControls(links, link, stage.live),
  );
}
