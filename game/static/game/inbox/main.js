/** A page without a socket asks what is new, for as long as it is in sight. */

import { abandonFetch, fetchLatest } from "./latest.js";

const EVERY = 5000;
const AFTER_A_FORM = 15_000;

const hasFriends = document.getElementById("friend-cards") !== null;
let [timer, latest] = [0, 0];

async function ask() {
  clearTimeout(timer);
  if (document.hidden || !navigator.onLine) return;
  const turn = ++latest;
  const outcome = await fetchLatest(hasFriends);
  if (turn === latest && outcome !== "logged out") timer = setTimeout(ask, Math.max(EVERY, rest()));
}

/** A crowd at a tournament asks seldom, and its page says when an alert has come. */
function rest() {
  return Number(document.getElementById("evening")?.dataset.rest ?? 0);
}

// A form may replace the login, and an answer to the old cookie would then delete the new one.
addEventListener("submit", () => {
  latest++;
  abandonFetch();
  clearTimeout(timer);
  timer = setTimeout(ask, AFTER_A_FORM);
});
document.addEventListener("visibilitychange", ask);
addEventListener("online", ask);
addEventListener("alerted", ask);
ask();
