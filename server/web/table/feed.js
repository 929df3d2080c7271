// The story so far, with the message box under it.

import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { tell } from "../story/story.js";
import { composer } from "./composer.js";
import { narrationPrompt } from "./gm/prompts.js";
import { lineElement } from "./lines.js";
import { report } from "./outbox.js";
import { voidedSeqs } from "./voided.js";

/** @import { Commit } from "../kit/types.js" */
/** @import { Story } from "../story/story.js" */
/** @import { Stage } from "./stage.js" */

const PAGE = 150;
const NEAR_END_PX = 40;
const MESSAGES = ["Chatted", "Said", "Narrated"];

/** @param {Stage} stage */
export function feedPanel(stage) {
  const { element: box, startNarration } = composer(stage);
  const top = h("div", { class: "feed-top" });
  const list = h("div", { class: "feed-list" });
  const scroller = h("div", { class: "feed", tabindex: 0, role: "group" }, top, list);
  const toLatest = h("button", { class: "small feed-latest", hidden: true, onclick: follow });
  const entryFor = entries(stage, startNarration);
  let length = PAGE;
  let following = true;
  let unread = false;

  function follow() {
    following = true;
    toLatest.hidden = true;
    scroller.scrollTop = scroller.scrollHeight;
  }
  function showEarlier() {
    following = false;
    length += PAGE;
    if (!stage.past && stage.commits.length < length) stage.live.loadEarlier().catch(report);
    stage.changed();
  }

  let lastTop = 0;
  scroller.onscroll = () => {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    // Only the reader scrolls up: a panel that changes size does not stop the following.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following = true;
    else if (scrollTop < lastTop) following = false;
    lastTop = scrollTop;
    toLatest.hidden = following;
  };
  const sizes = new ResizeObserver(() => following && follow());
  sizes.observe(scroller);
  sizes.observe(list);
  box.addEventListener("submit", follow);

  stage.live.addEventListener("commit", (event) => {
    const { record, secrets = [] } = /** @type {CustomEvent<Commit>} */ (event).detail;
    const events = [...record.events, ...secrets.map((secret) => secret.event)];
    unread ||=
      record.seat !== stage.live.seat && events.some(({ type }) => MESSAGES.includes(type));
    if (!following) length += 1;
  });
  stage.onChange(() => {
    const shown = stage.commits.slice(-length);
    const voided = voidedSeqs(shown);
    const unloaded = !stage.past && (shown[0]?.seq ?? 1) > 1;
    const earlier = unloaded || shown.length < stage.commits.length;
    if (scroller.offsetParent !== null) unread = false;
    scroller.ariaLabel = t("tab.story");
    update(toLatest, icon("down"), t("feed.latest"));
    update(
      top,
      earlier
        ? h("button", { class: "small", onclick: showEarlier }, t("feed.earlier"))
        : h("p", { class: "prologue" }, stage.view.description),
    );
    update(
      list,
      shown.map((commit) => entryFor(commit, voided.has(commit.seq))),
    );
    if (following) follow();
  });
  const element = h("div", { class: "story" }, scroller, toLatest, box);
  return { element, hasNews: () => unread };
}

/**
 * Tells each commit once, and keeps its element.
 * @param {Stage} stage
 * @param {(text: string) => void} startNarration
 */
function entries(stage, startNarration) {
  /** @type {WeakMap<Commit, {element: HTMLElement, story: Story, voided: boolean}>} */
  const told = new WeakMap();
  let count = 0;
  /**
   * @param {Commit} commit
   * @param {boolean} voided
   */
  return (commit, voided) => {
    const { story, view } = stage;
    const known = told.get(commit);
    if (known?.story === story && known.voided === voided) return known.element;
    const lines = tell(story, commit, view);
    const children = lines.map((line) => lineElement(line, view, voided));
    const prompt = stage.isGm && !voided && narrationPrompt(commit, view, startNarration);
    const nextTurn = lines.findIndex(({ kind }) => kind === "turn");
    if (prompt) children.splice(nextTurn < 0 ? lines.length : nextTurn, 0, prompt);
    const element = h("div", { "data-key": count++, "data-seq": commit.seq }, children);
    told.set(commit, { element, story, voided });
    return element;
  };
}
