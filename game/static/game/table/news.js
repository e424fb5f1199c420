/** The operator's announcement, and the pause before an upgrade. The page comes with both. */

import { byId } from "./dom.js";
import { recall, remember } from "./storage.js";

const CLOSED = "closed-news";

export function startNews() {
  byId("close-news").addEventListener("click", (click) => {
    click.stopPropagation(); // It is none of the table's controls.
    remember(CLOSED, shown());
    byId("news").hidden = true;
  });
  showNews({ announcement: byId("announcement").textContent ?? "", paused: isPaused() });
}

/** @param {{announcement: string, paused: boolean}} news */
export function showNews({ announcement, paused }) {
  const text = byId("announcement");
  if (text.textContent !== announcement) text.textContent = announcement; // or it is read out anew
  byId("paused").hidden = !paused;
  // The next pause is news again, though its words are the same.
  if (recall(CLOSED, "") !== shown()) remember(CLOSED, "");
  byId("news").hidden = !(announcement || paused) || recall(CLOSED, "") === shown();
}

export function isPaused() {
  return !byId("paused").hidden;
}

function shown() {
  return `${isPaused()} ${byId("announcement").textContent}`;
}
