// The GM's forms that concern the whole table.

import { h, update } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { icon } from "../../kit/icons.js";
import { avatar, nameOf } from "../cast.js";
import { characterChecks, commandForm } from "./form.js";

/** @import { Stage } from "../stage.js" */

/** @param {Stage} stage */
export function orderForm(stage) {
  const view = stage.liveView;
  const order = [...view.order];
  const list = h("ol", { class: "items" });

  /**
   * @param {string} id
   * @param {"up" | "down"} way
   */
  function shiftButton(id, way) {
    const from = order.indexOf(id);
    const to = way === "up" ? from - 1 : from + 1;
    const stuck = to < 0 || to >= order.length;
    /** @param {{currentTarget: HTMLElement}} event */
    function onclick({ currentTarget }) {
      if (stuck) return;
      order.splice(to, 0, ...order.splice(from, 1));
      draw();
      currentTarget.focus();
    }
    const label = t(`gm.order.${way}`, { name: nameOf(view, id) });
    const attributes = { type: "button", class: "square", "aria-label": label, onclick };
    return h("button", { ...attributes, "aria-disabled": stuck }, icon(way));
  }

  function draw() {
    const rows = order.map((id) =>
      h(
        "li",
        { "data-key": id },
        avatar(view, id),
        h("span", { class: "grow" }, nameOf(view, id)),
        shiftButton(id, "up"),
        shiftButton(id, "down"),
      ),
    );
    update(list, rows);
  }

  draw();
  const command = () => ({ type: "SetOrder", order });
  commandForm(stage, { title: t("do.SetOrder"), fields: list, command });
}

/** @param {Stage} stage */
export function endGameForm(stage) {
  commandForm(stage, {
    title: t("do.EndGame"),
    danger: true,
    fields: characterChecks(stage.liveView, t("gm.winners"), []),
    command: (data) => ({ type: "EndGame", winners: data.getAll("characters") }),
  });
}

/**
 * @param {Stage} stage
 * @param {"Reveal" | "Rekey"} type
 */
export function confirmForm(stage, type) {
  commandForm(stage, {
    title: t(`do.${type}`),
    fields: h("p", {}, t(`gm.why.${type}`)),
    command: () => ({ type }),
  });
}
