// Tells a player that their turn has come, in the title and by a chime.

import { t } from "../kit/i18n.js";
import { soundIsOn } from "../kit/settings.js";

/** @import { Stage } from "./stage.js" */

const CHIME_HERTZ = [587, 880];
/** @type {AudioContext | null} */
let audio = null;

/** @param {Stage} stage */
export function giveTurnCues(stage) {
  // Phones allow sound only from a context that a touch has started.
  addEventListener("click", () => {
    if (soundIsOn()) audio ??= new AudioContext();
  });
  let cued = "";
  stage.onChange(() => {
    const { name, turn } = stage.liveView;
    const due = stage.turnIsMine ? `${turn.round} ${turn.character}` : "";
    document.title = due ? `● ${t("cue.your_turn")} · ${name}` : `${name} · Errante`;
    if (due && due !== cued && soundIsOn()) chime();
    cued = due;
  });
}

function chime() {
  if (audio === null) return;
  audio.resume();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * 0.14;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.08, start, 0.01);
    volume.gain.setTargetAtTime(0, start + 0.05, 0.15);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 1);
  }
}
