/** A page without a socket asks what is new, for as long as it is in sight. */

import { Poll } from "../polling.js";
import { abandonFetch, fetchLatest } from "./latest.js";

const EVERY = 5000;
const AFTER_A_FORM = 15_000;

const hasFriends = document.getElementById("friend-cards") !== null;
const poll = new Poll(ask, wait);

async function ask() {
  if (document.hidden || !navigator.onLine) return null;
  return (await fetchLatest(hasFriends)) ? wait() : null;
}

/** A crowd at a tournament asks seldom, and its page says when an alert has come. */
function wait() {
  return Math.max(EVERY, Number(document.getElementById("evening")?.dataset.rest ?? 0));
}

// A form may replace the login, and an answer to the old cookie would then delete the new one.
addEventListener("submit", () => {
  abandonFetch();
  poll.after(AFTER_A_FORM);
});
addEventListener("alerted", () => poll.now());
poll.now();
