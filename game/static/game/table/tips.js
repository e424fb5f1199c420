/** A sentence for a newcomer on each thing that the table asks. This browser shows each once. */

/** @import {DealView, MatchView} from "./types.js" */

import { holdsSeat } from "./state.js";
import { recall, remember } from "./storage.js";
import { gettext } from "./words.js";

const STORAGE_KEY = "batak.tips";

const seen = new Set(recall(STORAGE_KEY, /** @type {string[]} */ ([])));

/** @param {MatchView} view */
export function tipFor(view) {
  const { deal } = view;
  const key = deal && holdsSeat(view) && deal.legal.length > 0 && asked(view, deal);
  return key && !seen.has(key) ? { key, text: wording(key) } : null;
}

/** @param {string} key */
export function dismissTip(key) {
  remember(STORAGE_KEY, [...seen.add(key)]);
}

/**
 * A player who has done it needs it explained no more.
 * @param {MatchView} view
 */
export function outgrowTip(view) {
  const tip = tipFor(view);
  if (tip) dismissTip(tip.key);
}

/**
 * @param {MatchView} view
 * @param {DealView} deal
 */
function asked({ seat }, { phase, legal, to_move, open_hand }) {
  if (phase === "bid") return legal.includes("pass") && "auction";
  if (phase === "play" && to_move[0] !== seat) return "both-hands";
  return phase === "play" && open_hand !== null && seen.has("play") ? "open-hand" : phase;
}

/** @param {string} key */
function wording(key) {
  /** @type {Record<string, string>} */
  const tips = {
    auction: gettext("A bid is the tricks you promise. The highest names trumps."),
    trump: gettext("Trumps beat every other suit. Your longest is a good choice."),
    bury: gettext("Buried cards are out of play. Low ones of short suits are best."),
    play: gettext("Raised cards are allowed. A grey one tells you why not."),
    "open-hand": gettext("All can see the open hand. One player chooses for that pair."),
    "both-hands": gettext("You choose for both hands. The one that is due lights up."),
  };
  return tips[key];
}
