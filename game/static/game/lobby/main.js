/** The lobby keeps itself up to date, says when it cannot, and asks before a solo match is dropped. */

import { byId } from "../table/dom.js";
import { showTables } from "./listing.js";

const REFRESH_EVERY = 3000;
const PATIENCE = 8000;

const filters = /** @type {HTMLFormElement} */ (byId("filters"));
const quick = /** @type {HTMLFormElement} */ (byId("quick"));
const question = /** @type {HTMLDialogElement} */ (byId("end-solo"));
let [timer, latest] = [0, 0];
let wantsAnotherList = false;

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  const page = await fetchTables();
  if (turn !== latest) return;
  byId("offline").hidden = page !== null;
  byId("tables").classList.toggle("stale", page === null);
  if (page) show(page);
  if (!document.hidden) timer = setTimeout(refresh, REFRESH_EVERY);
}

/** Null if the site could not be reached. */
async function fetchTables() {
  const chosen = [...new FormData(filters)].map(([name, value]) => [name, String(value)]);
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), PATIENCE);
  try {
    const url = `${filters.dataset.source}?${new URLSearchParams(chosen)}`;
    const response = await fetch(url, { signal: request.signal });
    if (response.status === 204) location.reload(); // The login has ended.
    if (response.status !== 200) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  } finally {
    clearTimeout(deadline);
  }
}

/** @param {Document} page */
function show(page) {
  const [census, listing, unlisted] = ["census", "listing", "unlisted"].map((id) =>
    page.getElementById(id),
  );
  if (!census || !listing || !unlisted) return;
  byId("census").replaceWith(census);
  byId("unlisted").replaceWith(unlisted);
  showTables(listing, wantsAnotherList);
  wantsAnotherList = false;
  showOwnTable(page.querySelector(".own-table"));
  showWaiters();
}

/** @param {Element | null} fresh */
function showOwnTable(fresh) {
  const shown = document.querySelector(".own-table");
  if (!fresh)
    shown?.classList.add("over"); // It keeps its room, or the whole page would jump.
  else if (!shown) document.querySelector("main")?.before(fresh);
  else if (!shown.isEqualNode(fresh)) shown.replaceWith(fresh);
}

/** How many wait: on each stake, and on each game for the stake that is chosen. */
function showWaiters() {
  const counts = [...byId("census").querySelectorAll("data")];
  const chosenStake = new FormData(quick).get("stake");
  for (const badge of document.querySelectorAll(".waiters")) {
    const stake = badge.closest("label")?.querySelector("input")?.value ?? chosenStake;
    const mode = badge.closest("button")?.value;
    const waiting = counts
      .filter(({ dataset }) => dataset.stake === stake && (!mode || dataset.mode === mode))
      .reduce((sum, { value }) => sum + Number(value), 0);
    badge.textContent = waiting ? (quick.dataset.waiters ?? "").replace("#", `${waiting}`) : "";
  }
}

/** @param {SubmitEvent} sending */
function askBeforeDroppingSolo(sending) {
  const { target: form, submitter } = sending;
  if (!(form instanceof HTMLFormElement) || !("dropsAMatch" in form.dataset)) return;
  if (question.returnValue === "end") return;
  sending.preventDefault();
  sending.stopPropagation(); // It is not sent, so the next is no double tap.
  question.onclose = () => {
    if (question.returnValue === "end") submitter?.click();
    question.returnValue = "";
  };
  question.showModal();
}

filters.addEventListener("change", () => {
  wantsAnotherList = true;
  refresh();
});
document.addEventListener("change", showWaiters);
document.addEventListener("submit", askBeforeDroppingSolo);
// An answer to the question is no second tap either, however soon it follows the last.
question.addEventListener("submit", (answer) => answer.stopPropagation());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);
addEventListener("offline", refresh);
timer = setTimeout(refresh, REFRESH_EVERY);
showWaiters();
