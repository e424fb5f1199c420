/** Fetches what is new for the member, and shows it: a call, the unread count, their friends. */

import { byId, patch } from "../table/dom.js";

const PATIENCE = 8000;
// A call comes unasked, perhaps under a finger that was aiming at something else.
const DEAF_FOR = 700;

const call = byId("call");
let request = new AbortController();
let [ending, calledAt] = [0, -Infinity];

/**
 * @param {boolean} withFriends
 * @returns {Promise<"shown" | "failed" | "logged out">}
 */
export async function fetchLatest(withFriends) {
  abandonFetch();
  const own = (request = new AbortController());
  setTimeout(() => own.abort(), PATIENCE);
  try {
    const url = `${call.dataset.source}${withFriends ? "?friends" : ""}`;
    // The header keeps the news of a ban for a page that is seen.
    const response = await fetch(url, { signal: own.signal, headers: { "HX-Request": "true" } });
    if (response.status !== 200) return response.status === 204 ? "logged out" : "failed";
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
    return "shown";
  } catch {
    return "failed";
  }
}

export function abandonFetch() {
  request.abort();
}

/** @param {Document} page */
function show(page) {
  const copy = (/** @type {string} */ id) => [
    ...(page.getElementById(id)?.cloneNode(true).childNodes ?? []),
  ];
  for (const badge of document.querySelectorAll("[data-unread]")) patch(badge, copy("unread"));
  const friends = document.getElementById("friend-cards");
  if (friends && page.getElementById("friend-cards")) patch(friends, copy("friend-cards"));

  const before = call.firstElementChild;
  patch(call, copy("call"));
  if (call.firstElementChild !== before) calledAt = performance.now();
  endCallInTime();
}

function endCallInTime() {
  const form = call.querySelector("form");
  clearTimeout(ending);
  if (form) ending = setTimeout(() => form.remove(), Number(form.dataset.endsIn));
}

call.addEventListener("pointerdown", (press) => {
  call.toggleAttribute("data-deaf", press.timeStamp - calledAt < DEAF_FOR);
});
call.addEventListener("click", (click) => {
  const form = call.querySelector("form");
  const control = click.target instanceof Element && click.target.closest("button");
  if (control && control.dataset.action === "dismiss-call" && form) {
    click.preventDefault();
    abandonFetch();
    fetch(control.formAction, { method: "POST", body: new FormData(form) }).catch(() => {});
    form.remove();
  } else if (click.detail > 0 && call.hasAttribute("data-deaf")) {
    click.preventDefault();
  }
});
endCallInTime();
