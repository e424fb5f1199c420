/** The lobby, and the page of all tables: each keeps its list fresh, and says when it cannot. */

import { Poll, fetchPage } from "../polling.js";
import { byId } from "../table/dom.js";
import { offerChoice } from "./choice.js";
import { showTables } from "./listing.js";

const REFRESH_EVERY = 3000;

const filters = /** @type {HTMLFormElement | null} */ (document.getElementById("filters"));
const poll = new Poll(refresh, () => showConnection(false));
let wantsAnotherList = false;

/** @param {AbortSignal} signal */
async function refresh(signal) {
  const chosen = [...new FormData(filters ?? undefined)].map(([name, value]) => [name, `${value}`]);
  const url = `${byId("listing").dataset.source}?${new URLSearchParams(chosen)}`;
  const page = await fetchPage(url, signal);
  if (page) show(page);
  else location.reload();
  return showConnection(true);
}

/**
 * @param {boolean} works
 * @returns When to ask again.
 */
function showConnection(works) {
  byId("offline").hidden = works;
  byId("listing").classList.toggle("stale", !works);
  return document.hidden ? null : REFRESH_EVERY;
}

/** @param {Document} page */
function show(page) {
  const listing = page.getElementById("listing");
  if (!listing) return;
  for (const text of document.querySelectorAll("[data-refreshed]")) {
    const fresh = page.getElementById(text.id);
    if (fresh && !fresh.isEqualNode(text)) text.replaceWith(fresh);
  }
  showTables(listing, wantsAnotherList);
  wantsAnotherList = false;
  showOwnTable(page.querySelector(".own-table"));
}

/** @param {Element | null} fresh */
function showOwnTable(fresh) {
  const shown = document.querySelector(".own-table");
  if (!fresh)
    shown?.classList.add("over"); // It keeps its room, or the whole page would jump.
  else if (!shown) document.querySelector("main")?.before(fresh);
  else if (!shown.isEqualNode(fresh)) shown.replaceWith(fresh);
}

filters?.addEventListener("change", () => {
  wantsAnotherList = true;
  poll.now();
});
addEventListener("offline", () => poll.now());
poll.after(REFRESH_EVERY);
if (!filters) offerChoice();
