/** Fetches what is new in the inbox, or among the friends in the lobby, when told that there is. */

import { Refresh } from "../live/refresh.js";
import { whenChanged } from "../live/watching.js";
import { abandonFetch, fetchLatest } from "./latest.js";

const AFTER_A_FORM = 15_000;

const hasFriends = document.getElementById("friend-cards") !== null;
const refresh = new Refresh((signal) => {
  signal.addEventListener("abort", abandonFetch);
  return fetchLatest(hasFriends);
});

whenChanged('[data-watch="inbox"], [data-watch="friends"]', () => refresh.ask());
// A form may replace the login, and an answer to the old cookie would then delete the new one.
addEventListener("submit", () => refresh.postpone(AFTER_A_FORM));
