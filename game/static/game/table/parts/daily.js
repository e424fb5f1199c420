/** What only the daily match's table shows. */

/** @import {MatchView, State} from "../types.js" */

import { fetchPart } from "../dom.js";

const ASK_AGAIN_AFTER = 3000;

/** @type {HTMLElement | null} */
let latest = null;
let asked = { deal: "", at: 0 };

/** @param {State} state */
export function isDaily({ setup }) {
  return setup.competition === "daily";
}

/**
 * After a deal: what the expert and everyone else made of the same cards. The server draws it, and
 * is asked again while the network is down, or the expert is still playing.
 * @param {State} state
 * @param {MatchView} view
 */
export function dailySpread(state, { sheet }) {
  if (!isDaily(state)) return null;
  const deal = String(sheet.length);
  const shown = latest?.dataset.deal === deal ? latest : null;
  const mayAsk = asked.deal !== deal || performance.now() - asked.at > ASK_AGAIN_AFTER;
  if (mayAsk && (!shown || "pending" in shown.dataset)) {
    asked = { deal, at: performance.now() };
    ask(`${state.setup.competitionUrl}last-deal/`).catch(() => {});
  }
  return shown && shown.cloneNode(true);
}

/** @param {string} url */
async function ask(url) {
  latest = /** @type {HTMLElement | null} */ (await fetchPart(url, ".spread")) ?? latest;
}
