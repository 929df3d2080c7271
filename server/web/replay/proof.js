// The receipt, and the server's audit of its own log.

import { openDialog } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { copyField } from "./copying.js";
import { progressPanel } from "./progress.js";
import { verdictReport } from "./verdict.js";

/** @import { Receipt } from "./receipt.js" */
/** @import { Replay } from "./replay.js" */

/**
 * @param {Replay} replay
 * @param {{verifyNow?: boolean}} [options]
 */
export function showProof({ stage, receipts }, { verifyNow = false } = {}) {
  const receipt = h("div", { class: "stack receipt" });
  const verdict = h("div", { class: "stack verdict" });
  const progress = progressPanel();
  let shown = receipts.latest;

  function draw() {
    const { broken } = receipts;
    shown = broken ?? receipts.latest;
    receipt.replaceChildren(...explained(shown));
    if (broken) receipt.prepend(brokenNotice(broken, forget));
  }
  function forget() {
    receipts.forgetBroken();
    stage.live.historyChanged = false;
    stage.changed();
    update(verdict);
    draw();
    receipt.querySelector("input")?.focus();
  }
  function verify() {
    progress.run(t("replay.verify.working"), async () => {
      update(verdict);
      const reply = await stage.live.socket.request({ type: "verify", head: shown.hash });
      update(verdict, verdictReport(reply.verdict));
      verdict.querySelector("h3")?.focus();
      return "";
    });
  }

  draw();
  const content = h(
    "div",
    { class: "stack" },
    receipt,
    h("h3", { class: "eyebrow" }, t("replay.verify.title")),
    h(
      "div",
      { class: "row" },
      h("p", { class: "soft verify-why" }, t("replay.verify.why")),
      h("button", { class: "primary", onclick: verify }, icon("shield"), t("replay.verify")),
    ),
    progress.element,
    verdict,
  );
  openDialog(t("replay.proof"), content, { wide: true });
  if (verifyNow) verify();
}

/** @param {Receipt} receipt */
function explained({ seq, hash }) {
  return [
    h("p", {}, t("replay.receipt.why", { seq })),
    copyField(t("replay.receipt"), hash),
    h("p", { class: "soft" }, t("replay.receipt.how")),
    copyField(t("replay.receipt.command"), `errante verify FILE --head ${hash}`),
  ];
}

/**
 * @param {Receipt} receipt
 * @param {() => void} forget
 */
function brokenNotice({ seq }, forget) {
  return h(
    "div",
    { class: "notice danger stack", role: "alert" },
    h("strong", {}, icon("warning"), " ", t("link.diverged")),
    h("p", {}, t("replay.receipt.broken_why", { seq })),
    h("div", {}, h("button", { class: "small", onclick: forget }, t("replay.receipt.forget"))),
  );
}
