/** Parts of the table that the server draws. One that is not final watches a topic. */

import { Refresh, fetchPage } from "../live/refresh.js";
import { whenChanged } from "../live/watching.js";

/** @type {Map<string, {part: Element | null, refresh: Refresh}>} By address. */
const fetched = new Map();

/**
 * A copy of it, or null while there is nothing to show. The page gets `redraw` when it has come.
 * @param {string} url
 * @param {string} selector
 */
export function fetchedPart(url, selector) {
  if (!fetched.has(url)) {
    const refresh = new Refresh(async (signal) => {
      const part = (await fetchPage(url, signal))?.querySelector(selector) ?? null;
      fetched.set(url, { part, refresh });
      dispatchEvent(new Event("redraw"));
    });
    fetched.set(url, { part: null, refresh });
    refresh.ask();
  }
  return /** @type {HTMLElement | null} */ (fetched.get(url)?.part?.cloneNode(true) ?? null);
}

whenChanged("#table *", (_, { dataset }) => {
  for (const { part, refresh } of fetched.values()) {
    if (part?.getAttribute("data-watch") === dataset.watch) refresh.ask();
  }
});
