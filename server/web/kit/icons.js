import { svg } from "./dom.js";

/** Strokes on a grid of 24. */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2.5-1.5-5.5-2-9-1.5v13c3.5-.5 6.5 0 9 1.5 2.5-1.5 5.5-2 9-1.5v-13c-3.5-.5-6.5 0-9 1.5zM12 6v13",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  bot: "M5 9h14v10H5zM12 9V5M10 5h4M9 13v2M15 13v2M2 13v3M22 13v3",
  branch: "M7 4v16M7 15c0-5 10-2 10-8V4M14 7l3-3 3 3",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M6 9l6 6 6-6",
  close: "M6 6l12 12M18 6L6 18",
  coin: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 8l3 4-3 4-3-4z",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  die: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.4v.2M12 11.9v.2M15.5 15.4v.2",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  first: "M19 5L9 12l10 7zM5 5v14",
  flag: "M5 21V4M5 5c5-3 8 3 14 0v9c-6 3-9-3-14 0",
  forward: "M9 5l7 7-7 7",
  heart: "M12 20S4 15 4 9.5A4.3 4.3 0 0112 7a4.3 4.3 0 018 2.5C20 15 12 20 12 20z",
  history: "M4 12a8 8 0 102.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.8",
  hold: "M9 7a5 5 0 100 10A5 5 0 009 7zM15 7a5 5 0 100 10 5 5 0 000-10z",
  home: "M4 11l8-7 8 7M6 10v10h12V10M10 20v-5h4v5",
  invite: "M9 4a4 4 0 100 8 4 4 0 000-8zM2 20c1-6 13-6 14 0M19 8v6M16 11h6",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  next: "M5 12h14M13 6l6 6-6 6",
  pause: "M9 5v14M15 5v14",
  people:
    "M9 4a4 4 0 100 8 4 4 0 000-8zM2 20c1-6 13-6 14 0M16 4.5a4 4 0 010 7M19 15.5c1.6.9 2.7 2.4 3 4.5",
  play: "M7 5l12 7-12 7z",
  plus: "M12 5v14M5 12h14",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v.1M14 20h.1M18 18h2v2h-2z",
  quill: "M4 20C6 11 11 5 20 4c0 7-4 12-12 12M9 12h6",
  receipt: "M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
  send: "M4 12L20 4l-5 16-3-7zM12 13l8-9",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  shield: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  skip: "M5 5l10 7-10 7zM19 5v14",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  steps: "M5 19c0-7 14-3 14-10V5M15.5 8L19 4.5 22.5 8",
  sword: "M20 4v4L10 18l-4-4L16 4zM4.5 12.5l7 7M8 16l-4 4",
  undo: "M9 5L4 10l5 5M4 10h10.5a5 5 0 010 10H11",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 16V5M7 10l5-5 5 5M5 20h14",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.1",
  wave: "M3 9c3-4 6 4 9 0s6 4 9 0M3 16c3-4 6 4 9 0s6 4 9 0",
  wind: "M3 9h11a2.8 2.8 0 10-2.7-3.5M3 13h15.5a3 3 0 11-2.9 3.8M3 17h7",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
