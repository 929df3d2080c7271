// Reads games from standard input, and prints the lines that the page's code tells of them.

import { readFileSync } from "node:fs";
import { loadStory, tell, tellClue, tellPurpose } from "../../server/web/story/story.js";

// The server puts the catalogues beside the page.
globalThis.fetch = async (url) => {
  const file = url.href.replace("/server/web/languages/", "/projections/languages/");
  return { ok: true, json: async () => JSON.parse(readFileSync(new URL(file), "utf8")) };
};

const { languages, games, clue } = JSON.parse(readFileSync(0, "utf8"));
const told = {};
for (const language of languages) {
  const lines = [];
  for (const game of games) {
    const story = await loadStory(language);
    lines.push(game.map(({ commit, view }) => tell(story, commit, view)));
  }
  const story = await loadStory(language);
  told[language] = { lines, clue: tellClue(story, clue), purpose: tellPurpose(story, "blow") };
}
process.stdout.write(JSON.stringify(told));
