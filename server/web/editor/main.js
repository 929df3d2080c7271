/** The editor starts once it has a host key that the server takes. */

import { keyForm } from "../host/key.js";
import { hostKey, setHostKey } from "../kit/address.js";
import { loadMessages, onLanguage, t } from "../kit/i18n.js";
import { Refusal } from "../kit/socket.js";
import { keptDraft } from "./autosave.js";
import { Desk } from "./desk.js";
import { blankDraft } from "./draft.js";
import { Host } from "./host.js";
import { showEditor } from "./page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @type {(wasWrong: boolean) => Promise<string>} */
function askForKey(wasWrong) {
  return new Promise((resolve) => {
    const show = () => root.replaceChildren(keyForm(wasWrong, accept));
    const stop = onLanguage(show);
    /** @param {string} key */
    function accept(key) {
      stop();
      resolve(key);
    }
    show();
  });
}

/** @param {Host} host */
async function signIn(host) {
  host.key = hostKey() ?? (await askForKey(false));
  for (;;) {
    try {
      const bundled = await host.scenarios();
      setHostKey(host.key);
      return bundled;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      host.key = await askForKey(true);
    }
  }
}

try {
  await loadMessages("chart", "editor");
  const host = new Host();
  const bundled = await signIn(host);
  // Where the browser keeps nothing, the first edit says so.
  const kept = await keptDraft().catch(() => undefined);
  showEditor(root, new Desk(kept ?? blankDraft(t("editor.untitled")), host), bundled);
} catch (error) {
  root.textContent = `The editor could not start. Reload the page. (${error})`;
  throw error;
}
