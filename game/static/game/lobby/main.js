/** The lobby keeps itself up to date, says when it cannot, and asks before a solo match is dropped. */

import { Poll, fetchPage } from "../polling.js";
import { byId } from "../table/dom.js";
import { showTables } from "./listing.js";

const REFRESH_EVERY = 3000;

const filters = /** @type {HTMLFormElement} */ (byId("filters"));
const quick = /** @type {HTMLFormElement} */ (byId("quick"));
const question = /** @type {HTMLDialogElement} */ (byId("end-solo"));
const poll = new Poll(refresh, () => showConnection(false));
let wantsAnotherList = false;

/** @param {AbortSignal} signal */
async function refresh(signal) {
  const chosen = [...new FormData(filters)].map(([name, value]) => [name, String(value)]);
  const page = await fetchPage(`${filters.dataset.source}?${new URLSearchParams(chosen)}`, signal);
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
  byId("tables").classList.toggle("stale", !works);
  return document.hidden ? null : REFRESH_EVERY;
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
  poll.now();
});
document.addEventListener("change", showWaiters);
document.addEventListener("submit", askBeforeDroppingSolo);
// An answer to the question is no second tap either, however soon it follows the last.
question.addEventListener("submit", (answer) => answer.stopPropagation());
addEventListener("offline", () => poll.now());
poll.after(REFRESH_EVERY);
showWaiters();
