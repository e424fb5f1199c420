/** The lobby, and the page of all tables. Each is sent its list whenever that has changed. */

import { parse } from "../live/refresh.js";
import { whenChanged } from "../live/watching.js";
import { byId } from "../table/dom.js";
import { offerChoice } from "./choice.js";
import { showTables } from "./listing.js";

const filters = /** @type {HTMLFormElement | null} */ (document.getElementById("filters"));
let wantsAnotherList = false;

/** @param {HTMLFormElement} form */
function watchFiltered(form) {
  const chosen = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
  byId("listing").dataset.watch = `lobby:${new URLSearchParams(chosen)}`;
}

/** @param {Document} page */
function show(page) {
  const listing = page.getElementById("listing");
  if (!listing) return;
  for (const text of document.querySelectorAll("[data-refreshed]")) {
    const fresh = page.getElementById(text.id);
    if (fresh && !fresh.isEqualNode(text)) text.replaceWith(fresh);
  }
  for (const form of listing.querySelectorAll("form")) {
    form.prepend(...byId("sit").cloneNode(true).childNodes);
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

whenChanged("#listing", (html) => show(parse(html)));
filters?.addEventListener("change", () => {
  wantsAnotherList = true;
  watchFiltered(filters);
});
if (filters) addEventListener("pageshow", () => watchFiltered(filters));
else offerChoice();
