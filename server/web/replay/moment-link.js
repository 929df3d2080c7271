// A link to one moment. It holds no token, so each reader sees the moment from their own seat.

import { friendsRoot } from "../invites/reach.js";
import { fragment, ROOT, seatLink } from "../kit/address.js";
import { openDialog } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { inputField, textOf } from "../kit/fields.js";
import { onLanguage, t } from "../kit/i18n.js";
import { splash } from "../kit/splash.js";
import { inBrowser, inTab } from "../kit/storage.js";
import { copyField } from "./copying.js";

/** @import { Stage } from "../table/stage.js" */

/**
 * @param {Stage} stage
 * @param {number} seq
 */
export async function showMomentLink({ live, isGm }, seq) {
  const links = isGm ? await live.socket.request({ type: "links" }) : null;
  const root = links ? friendsRoot(links).replace(/\/*$/, "/") : ROOT;
  const plain = `${root}#${new URLSearchParams({ table: live.table, at: String(seq) })}`;
  const spectator = links?.seats.find(({ role }) => role === "spectator");
  const content = h(
    "div",
    { class: "stack" },
    h("h3", { class: "eyebrow" }, t("replay.link.plain")),
    h("p", {}, t("replay.link.plain_why")),
    copyField(t("replay.link.plain"), plain),
    spectator && [
      h("h3", { class: "eyebrow" }, t("replay.link.spectator")),
      h("p", {}, t("replay.link.spectator_why")),
      copyField(
        t("replay.link.spectator"),
        `${seatLink(live.table, spectator.token, root)}&at=${seq}`,
      ),
    ],
  );
  openDialog(t("replay.link.title", { seq }), content);
}

/**
 * The record that the address names, if any. It is taken out, so that a reload is live.
 * @param {string} table
 */
export function takeLinkedMoment(table) {
  const given = fragment();
  // An address for another table or seat is about to be loaded afresh, and needs its moment.
  const here = given.get("table") === table && given.get("token") === inTab.get(shelf(table));
  if (!here || !given.has("at")) return null;
  const seq = Number(given.get("at"));
  given.delete("at");
  history.replaceState(null, "", `#${given}`);
  return Number.isSafeInteger(seq) && seq >= 1 ? seq : null;
}

/**
 * Keeps the seat that the address has opened, for links to moments of its table.
 * @param {string} table
 */
export function rememberSeat(table) {
  for (const storage of [inTab, inBrowser]) storage.set(shelf(table), fragment().get("token"));
}

/**
 * The token to join with. A link to a moment has none: the reader's own goes into the address,
 * which loads the page again, so this never settles.
 * @param {HTMLElement} root
 * @param {string} table
 * @param {string} token As in the address.
 * @returns {Promise<string>}
 */
export async function tokenToJoin(root, table, token) {
  const at = fragment().get("at");
  if (token !== "" || at === null) return token;
  const own =
    inTab.get(shelf(table)) ?? inBrowser.get(shelf(table)) ?? (await askForSeat(root, table));
  location.replace(`#${new URLSearchParams({ table, token: own, at })}`);
  return new Promise(() => {});
}

/** @param {string} table */
function shelf(table) {
  return `seat ${ROOT} ${table}`;
}

/**
 * @param {HTMLElement} root
 * @param {string} table
 * @returns {Promise<string>}
 */
function askForSeat(root, table) {
  return new Promise((resolve) => {
    let wrong = false;
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    function submit(event) {
      event.preventDefault();
      const pasted = new URLSearchParams(textOf(new FormData(event.target), "link").split("#")[1]);
      const token = pasted.get("table") === table ? pasted.get("token") : null;
      wrong = !token;
      if (!token) return draw();
      stopListening();
      resolve(token);
    }
    function draw() {
      const form = h(
        "form",
        { class: "card stack key-form", onsubmit: submit },
        inputField(t("replay.link.own"), { name: "link", required: true }),
        wrong && h("p", { class: "notice danger", role: "alert" }, t("replay.link.wrong")),
        h("button", { class: "primary" }, t("replay.link.open")),
      );
      update(root, splash(t("replay.link.seatless"), h("p", {}, t("replay.link.how")), form));
    }
    const stopListening = onLanguage(draw);
    draw();
  });
}
