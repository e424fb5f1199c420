/** Fetches what is new for the member, and shows it: an alert, the unread count, their friends. */

import { fetchPage } from "../live/refresh.js";
import { byId, patch } from "../table/dom.js";

// An alert comes unasked, perhaps under a finger that was aiming at something else.
const DEAF_FOR = 700;

const banner = byId("alert");
let request = new AbortController();
let [ending, alertedAt] = [0, -Infinity];

/**
 * Throws if the site cannot be reached.
 * @param {boolean} withFriends
 * @returns {Promise<boolean>} False if the login has ended.
 */
export async function fetchLatest(withFriends) {
  abandonFetch();
  request = new AbortController();
  const url = `${banner.dataset.source}${withFriends ? "?friends" : ""}`;
  const page = await fetchPage(url, request.signal);
  if (page) show(page);
  return page !== null;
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

  const before = banner.firstElementChild;
  patch(banner, copy("alert"));
  if (banner.firstElementChild !== before) alertedAt = performance.now();
  endAlertInTime();
}

function endAlertInTime() {
  const form = banner.querySelector("form");
  clearTimeout(ending);
  if (form) ending = setTimeout(() => form.remove(), Number(form.dataset.endsIn));
}

banner.addEventListener("pointerdown", (press) => {
  banner.toggleAttribute("data-deaf", press.timeStamp - alertedAt < DEAF_FOR);
});
banner.addEventListener("click", (click) => {
  const form = banner.querySelector("form");
  const control = click.target instanceof Element && click.target.closest("button");
  if (control && control.dataset.action === "dismiss-alert" && form) {
    click.preventDefault();
    abandonFetch();
    fetch(control.formAction, { method: "POST", body: new FormData(form) }).catch(() => {});
    form.remove();
  } else if (click.detail > 0 && banner.hasAttribute("data-deaf")) {
    click.preventDefault();
  }
});
endAlertInTime();
