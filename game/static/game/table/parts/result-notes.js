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
 * Where "Review" leads, if a note speaks of one place in it.
 * @param {State} state
 */
export function notedReview(state) {
  return resultNotes(state).find((note) => note?.dataset.review)?.dataset.review;
}
