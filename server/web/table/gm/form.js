// What the GM's forms have in common.

import { openForm } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { checkField, inputField } from "../../kit/fields.js";
import { t } from "../../kit/i18n.js";
import { nameOf, placeOf } from "../cast.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { Command, View } from "../../kit/types.js" */
/** @import { Stage } from "../stage.js" */

/**
 * A form that sends one command, and stays open with the reason if that is refused.
 * @param {Stage} stage
 * @param {{title: string, action?: string, fields: Child, danger?: boolean, wide?: boolean,
 *   command: (data: FormData) => Command}} form
 */
export function commandForm(stage, { command, action, ...form }) {
  return openForm({
    ...form,
    action: action ?? form.title,
    submit: (data) => stage.outbox.send(command(data)),
  });
}

/**
 * Boxes to tick, which a form reads as `characters`.
 * @param {View} view
 * @param {string} legend
 * @param {readonly string[]} ticked
 */
export function characterChecks(view, legend, ticked) {
  const boxes = view.order.map((value) =>
    checkField(nameOf(view, value), { name: "characters", value, checked: ticked.includes(value) }),
  );
  return h("fieldset", {}, h("legend", {}, legend), boxes);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {{value?: number, min: number, max: number}} range Without a value it may stay empty.
 */
export function numberField(label, name, range) {
  return inputField(label, { name, type: "number", required: "value" in range, ...range });
}

/**
 * Choices whose labels are the messages `PREFIX.VALUE`.
 * @param {string} prefix
 * @param {readonly string[]} values
 */
export function choices(prefix, values) {
  return values.map((value) => ({ value, label: t(`${prefix}.${value}`) }));
}

/** @param {View} view */
export function eidoChoices(view) {
  const numbers = view.board.eidos.map(({ number }) => number).sort((a, b) => a - b);
  return numbers.map((value) => ({ value, label: placeOf(view, value) }));
}
