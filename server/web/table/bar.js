// The bar across the top of the table.

import { gmLink } from "../host/opening.js";
import { hostKey, ROOT } from "../kit/address.js";
import { openDialog } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { settingsButton } from "../kit/settings.js";
import { openSeats } from "./seats.js";

/** @import { View } from "../kit/types.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Stage} stage
 * @param {HTMLElement} slot Holds further buttons.
 */
export function topBar(stage, slot) {
  const title = h("div", { class: "bar-title" });
  const tools = h("div", { class: "bar-tools" });
  const key = hostKey();
  /** @type {string | null} The host, trying a game alone, can look behind the GM's screen. */
  let gmSeat = null;
  if (key !== null && !stage.isGm) {
    stage.live.socket.request({ type: "links", key, table: stage.live.table }).then(
      (links) => {
        gmSeat = gmLink(links);
        stage.changed();
      },
      () => {}, // The key is an old one, so this browser is not the host's.
    );
  }
  stage.onChange(() => {
    const { view, live, isGm } = stage;
    const logo = h("img", { src: "icon.svg", alt: "Errante", width: 30, height: 30 });
    const seats = t(isGm ? "seats.invite" : "seats.title");
    update(
      title,
      key === null ? logo : h("a", { href: ROOT, title: t("host.tables") }, logo),
      h("h1", {}, view.name),
      live.role !== "player" && h("span", { class: "badge accent" }, t(`role.${live.role}`)),
      coinCount(view),
    );
    update(
      tools,
      aboutButton(view),
      gmSeat &&
        h(
          "a",
          { class: "button quiet", href: gmSeat, target: "_blank" },
          ...labelled("crown", t("bar.gm_seat")),
        ),
      h(
        "button",
        { "data-key": "seats", class: isGm ? null : "quiet", onclick: () => openSeats(stage) },
        ...labelled(isGm ? "invite" : "people", seats),
      ),
      settingsButton(),
    );
  });
  return h("header", { class: "bar" }, title, slot, tools);
}

/**
 * An icon, and words that a phone has no room to show.
 * @param {import("../kit/icons.js").IconName} symbol
 * @param {string} text
 */
export function labelled(symbol, text) {
  return [icon(symbol), h("span", { class: "roomy" }, text)];
}

/**
 * The story starts with the description too, but soon scrolls it away.
 * @param {View} view
 */
function aboutButton({ name, description }) {
  if (!description) return null;
  const onclick = () => openDialog(name, h("p", { class: "prologue" }, description));
  const attributes = { "data-key": "about", class: "quiet", onclick };
  return h("button", attributes, ...labelled("book", t("bar.about")));
}

/** @param {View} view */
function coinCount({ coins }) {
  if (coins.length === 0) return null;
  const home = coins.filter(({ state }) => state === "home").length;
  const label = t("bar.coins", { home, all: coins.length });
  return h(
    "span",
    { class: "badge gold", role: "img", "aria-label": label, title: label },
    icon("coin"),
    `${home}/${coins.length}`,
  );
}
