import { messageOf } from "../kit/dialog.js";
import { h } from "../kit/dom.js";

/** The place in a dialog where a long task shows how far it has got, or why it failed. */
export function progressPanel() {
  const words = h("p", { class: "soft", role: "status" });
  const bar = h("progress", { hidden: true });
  const problem = h("p", { class: "notice danger", role: "alert", hidden: true });
  const element = h("div", { class: "progress" }, words, bar, problem);
  let running = false;

  /**
   * @param {string} text
   * @param {number} [share] From 0 to 1, if it is known.
   */
  function show(text, share) {
    if (words.textContent !== text) words.textContent = text;
    bar.ariaLabel = text;
    bar.hidden = false;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  /**
   * One at a time.
   * @param {string} text
   * @param {() => Promise<string>} task Gives the last word.
   */
  async function run(text, task) {
    if (running) return;
    running = problem.hidden = true;
    show(text);
    try {
      words.textContent = await task();
    } catch (error) {
      words.textContent = "";
      problem.textContent = messageOf(error);
      problem.hidden = false;
    } finally {
      running = false;
      bar.hidden = true;
    }
  }
  return { element, show, run };
}

/** @typedef {ReturnType<typeof progressPanel>} Progress */
