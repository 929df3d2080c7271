// What the address's fragment says, and links to the pages. A fragment never reaches a server.

import { inBrowser } from "./storage.js";

/** Where the page is served, with any proxy's sub-path. */
export const ROOT = new URL("../", import.meta.url).href;

export function fragment() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * @param {string} table
 * @param {string} token
 * @param {string} [root]
 */
export function seatLink(table, token, root = ROOT) {
  return `${root.replace(/\/*$/, "/")}#${new URLSearchParams({ table, token })}`;
}

/** The host key that this browser was given. One in the address is kept, and taken out of sight. */
export function hostKey() {
  const given = fragment();
  if (given.has("key")) {
    setHostKey(given.get("key"));
    given.delete("key");
    const rest = given.toString();
    history.replaceState(null, "", rest ? `#${rest}` : location.pathname + location.search);
  }
  return inBrowser.get(`key ${ROOT}`);
}

/** @param {string | null} key */
export function setHostKey(key) {
  inBrowser.set(`key ${ROOT}`, key);
}
