// A seat's link opens its table. Any other address opens the host's page.

import { fragment } from "./kit/address.js";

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
  if (table === null) {
    const { showHostPage } = await import("./host/page.js");
    await showHostPage(root);
  } else {
    const { showTablePage } = await import("./table/page.js");
    await showTablePage(root, table, token ?? "");
  }
} catch (error) {
  // The messages themselves may be what failed to load.
  root.textContent = `Errante could not start. Reload the page. (${error})`;
  throw error;
}
