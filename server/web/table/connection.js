// Says when the table is out of reach, and what has been sent but not confirmed.

import { h, update } from "../kit/dom.js";
import { listOf, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { commandLabel } from "./labels.js";

/** @import { Stage } from "./stage.js" */

/** An answer that comes sooner than this is not worth a flicker. */
const SLOW_MS = 700;

/** @param {Stage} stage */
export function connectionBanner(stage) {
  const banner = h("div", { class: "banners", role: "status" });
  let timer = 0;
  stage.onChange(() => {
    const { live, outbox } = stage;
    const offline = live.socket.state !== "online";
    const late = outbox.unconfirmed.filter(
      ({ sentAt }) => offline || Date.now() - sentAt > SLOW_MS,
    );
    clearTimeout(timer);
    if (late.length < outbox.unconfirmed.length) {
      timer = window.setTimeout(() => stage.changed(), SLOW_MS);
    }
    const what = listOf(late.map(({ command }) => commandLabel(stage.liveView, command)));
    const retry = { class: "small", onclick: () => live.socket.wake() };
    update(
      banner,
      (offline || late.length > 0) &&
        h(
          "div",
          { "data-key": "link", class: offline ? "notice danger" : "notice gold" },
          h("span", { class: "spinner" }),
          h(
            "p",
            { class: "grow" },
            offline && h("strong", {}, t("link.offline"), " "),
            late.length > 0 && t("link.unconfirmed", { what }),
          ),
          offline && h("button", retry, t("link.retry")),
        ),
      live.historyChanged && historyWarning(stage),
    );
  });
  return banner;
}

/** @param {Stage} stage */
function historyWarning(stage) {
  function dismiss() {
    stage.live.historyChanged = false;
    stage.changed();
  }
  return h(
    "div",
    { "data-key": "history", class: "notice danger" },
    icon("warning"),
    h("p", { class: "grow" }, h("strong", {}, t("link.diverged")), " ", t("link.diverged_why")),
    h("button", { class: "small", onclick: dismiss }, t("close")),
  );
}
