/** Friends from a table's page: asking a player, inviting, and being invited elsewhere. */

/** @import {State} from "./types.js" */

import { fetchLatest } from "../inbox/latest.js";
import { byId } from "./dom.js";
import { toast } from "./toast.js";
import { gettext } from "./words.js";

const inviting = /** @type {HTMLDialogElement | null} */ (document.getElementById("inviting"));

/**
 * @param {State} state
 * @param {string} name
 */
export async function askToBeFriends(state, name) {
  state.confirming = null;
  const form = /** @type {HTMLFormElement} */ (byId("befriend"));
  const { ok, message } = await send(form, form.action.replace("NAME", encodeURIComponent(name)));
  if (ok) state.setup.befriended?.push(name);
  dispatchEvent(new Event("redraw"));
  toast(message, ok ? "good" : "bad");
}

export async function chooseFriends() {
  if (!(await refresh(true))) return toast(noConnection());
  byId("inviting-outcome").textContent = "";
  if (!inviting?.open) inviting?.showModal();
}

/** When the socket says so, and never on a timer. */
export async function fetchAlert() {
  await refresh(inviting?.open ?? false);
}

/** @param {boolean} withFriends */
function refresh(withFriends) {
  return fetchLatest(withFriends).catch(() => false);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} url
 * @returns {Promise<{ok: boolean, message: string}>}
 */
async function send(form, url) {
  const headers = { Accept: "application/json" };
  try {
    const response = await fetch(url, { method: "POST", body: new FormData(form), headers });
    if (response.ok && !response.redirected) return await response.json();
    return { ok: false, message: gettext("That did not work. Reload the page and try again.") };
  } catch {
    return { ok: false, message: noConnection() };
  }
}

function noConnection() {
  return gettext("There is no connection. Try again in a moment.");
}

inviting?.addEventListener("submit", async (sending) => {
  const control = /** @type {HTMLButtonElement} */ (sending.submitter);
  if (control.dataset.action !== "invite" || !control.form) return;
  sending.preventDefault();
  byId("inviting-outcome").textContent = (await send(control.form, control.formAction)).message;
  refresh(true);
});
// A sleeping phone's socket is closed, and misses what is said meanwhile.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && navigator.onLine) fetchAlert();
});
