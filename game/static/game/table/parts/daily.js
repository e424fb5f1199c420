/** What only the daily match's table shows. */

/** @import {MatchView, State} from "../types.js" */

import { fetchedPart } from "../fetched.js";

/** @param {State} state */
export function isDaily({ setup }) {
  return setup.competition === "daily";
}

/**
 * After a deal: what the expert and everyone else made of the same cards.
 * @param {State} state
 * @param {MatchView} view
 */
export function dailySpread(state, { sheet }) {
  if (!isDaily(state)) return null;
  const deal = String(sheet.length);
  const spread = fetchedPart(`${state.setup.competitionUrl}last-deal/?deal=${deal}`, ".spread");
  return spread?.dataset.deal === deal ? spread : null;
}
