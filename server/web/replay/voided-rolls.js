// The rolls that rewinds have undone, the latest first. Anyone at the table may read them.

import { openDialog } from "../kit/dialog.js";
import { h, update } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { tellPurpose } from "../story/story.js";
import { nameOf } from "../table/cast.js";
import { dieFace } from "../table/dice.js";
import { report } from "../table/outbox.js";
import { PAGE } from "./reel.js";

/** @import { Commit } from "../kit/types.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Replay } from "./replay.js" */

const REQUESTS_AT_ONCE = 10;

/** @param {Replay} replay */
export function showVoidedRolls({ stage, outline }) {
  const unread = outline.whole.voided.map(({ first, last }) => ({ first, last }));
  const list = h("ul", { class: "voided-rolls" });
  const foot = h("div");
  const why = h("p", {}, t("replay.voided.why"));
  openDialog(t("replay.voided"), h("div", { class: "stack" }, why, list, foot));
  let reading = false;

  async function readMore() {
    if (reading) return;
    reading = true;
    const enough = list.children.length + PAGE;
    for (let asked = 0; asked < REQUESTS_AT_ONCE && list.children.length < enough; asked++) {
      const stretch = unread.pop();
      if (stretch === undefined) break;
      const after = Math.max(stretch.first - 1, stretch.last - PAGE);
      if (after >= stretch.first) unread.push({ first: stretch.first, last: after });
      const commits = await stage.live.history(after, stretch.last);
      list.append(...commits.reverse().flatMap((commit) => rollsOf(stage, commit)));
    }
    reading = false;
    const earlier = { class: "small", onclick: () => readMore().catch(report) };
    const none = list.children.length === 0 && h("p", { class: "soft" }, t("replay.voided.none"));
    update(foot, unread.length > 0 ? h("button", earlier, t("feed.earlier")) : none);
  }
  readMore().catch(report);
}

/**
 * @param {Stage} stage
 * @param {Commit} commit
 */
function rollsOf({ story, liveView }, { seq, record }) {
  // A free roll is talk, and talk stands.
  if (record.events.some(({ type }) => type === "FreelyRolled")) return [];
  return (record.dice?.rolls ?? [])
    .toReversed()
    .map(({ sides, face, purpose, character }) =>
      h(
        "li",
        {},
        h("span", { "aria-hidden": true }, dieFace(sides, face)),
        h(
          "span",
          { class: "grow" },
          character && `${nameOf(liveView, character)} · `,
          `${tellPurpose(story, purpose)} · `,
          t("replay.voided.face", { face, sides }),
        ),
        h("span", { class: "soft" }, t("replay.record", { seq })),
      ),
    );
}
