// A seat's link opens its table. Any other address opens the host's page.

import { showHostPage } from "./host/page.js";
import { fragment } from "./kit/address.js";
import { showTablePage } from "./table/page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const table = fragment().get("table");
const token = fragment().get("token");

addEventListener("hashchange", () => {
  const next = fragment();
  if (next.get("table") !== table || next.get("token") !== token || next.has("key")) {
    location.reload();
  }
});

try {
  if (table === null) await showHostPage(root);
  else await showTablePage(root, table, token ?? "");
} catch (error) {
  // The messages themselves may be what failed to load.
  root.textContent = `Errante could not start. Reload the page. (${error})`;
  throw error;
}
