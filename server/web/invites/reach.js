// Whether a link is of any use to a friend.

import { ROOT } from "../kit/address.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";

/** @import { Links } from "../kit/types.js" */

const LOOPBACK = /^(.*\.)?localhost\.?$|^127(\.\d+){3}$|^\[::1?\]$|^0\.0\.0\.0$/;

/** @param {Links} links Where friends reach the server: as the host has said, or as this page did. */
export function friendsRoot(links) {
  return links.public_url ?? ROOT;
}

/** @param {string} root */
export function loopbackWarning(root) {
  if (!LOOPBACK.test(new URL(root).hostname)) return null;
  return h(
    "div",
    { class: "notice gold loopback" },
    h("strong", {}, icon("warning"), " ", t("invite.loopback.title")),
    h("p", {}, t("invite.loopback.lan"), " ", h("code", {}, 'make serve ARGS="--host 0.0.0.0"')),
    h("p", {}, t("invite.loopback.plain"), " ", h("code", {}, "errante serve --host 0.0.0.0")),
    h("p", {}, t("invite.loopback.proxy"), " ", h("code", {}, "--public-url https://…")),
  );
}
