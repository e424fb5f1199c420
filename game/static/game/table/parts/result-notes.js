/** What features have to say about a finished match. The server draws it, and may need a while. */

/** @import {State} from "../types.js" */

import { fetchedPart } from "../fetched.js";

/** @param {State} state */
export function resultNotes({ setup, room: { table, played } }) {
  const code = table.match?.code;
  if (!code || played === null) return [];
  const urls = (setup.resultNotes ?? []).map((pattern) => pattern.replace("CODE", code));
  return urls.map((url) => fetchedPart(url, ".result-note"));
}

/**
 * Whether a note speaks of one place in the review, and has the form that asks for it.
 * @param {State} state
 */
export function hasNotedReview(state) {
  return resultNotes(state).some((note) => note?.querySelector("#noted-review"));
}
