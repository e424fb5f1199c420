/** What features have to say about a finished match. The server draws it, and may need a while. */

/** @import {State} from "../types.js" */

import { fetchPart } from "../dom.js";

const ASK_AGAIN_AFTER = 2000;
const MOST_TRIES = 60;

/** @type {Map<string, Element | null>} By address. Null while there is nothing to show. */
const notes = new Map();

/** @param {State} state */
export function resultNotes({ setup, room: { table, played } }) {
  const code = table.match?.code;
  if (!code || played === null) return [];
  return (setup.resultNotes ?? []).map((pattern) => {
    const url = pattern.replace("CODE", code);
    if (!notes.has(url)) follow(url);
    return notes.get(url)?.cloneNode(true);
  });
}

/**
 * Where "Review" leads, if a note speaks of one place in it.
 * @param {string} code
 */
export function notedReview(code) {
  const ofMatch = [...notes].filter(([url]) => url.includes(code));
  return ofMatch.map(([, note]) => note?.getAttribute("data-review")).find(Boolean);
}

/**
 * Asks again while the note is pending, or the network is down.
 * @param {string} url
 */
async function follow(url) {
  notes.set(url, null);
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const note = await fetchPart(url, ".result-note").catch(() => undefined);
    if (note !== undefined) notes.set(url, note);
    if (note !== undefined && !note?.hasAttribute("data-pending")) return;
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_AFTER));
  }
  notes.set(url, null);
}
