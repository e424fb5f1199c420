/** The game in sentences, for a screen reader. */

/** @import {MatchView, State} from "../types.js" */
/** @import {News} from "./news.js" */

import { byId, h } from "../dom.js";
import { contractLine, trumpLine } from "../parts/bidding.js";
import { claimLine } from "../parts/prompt.js";
import { dealTitle, matchTitle } from "../parts/result.js";
import { nameInMatch } from "../state.js";
import { callName, cardName, gettext, minus } from "../words.js";

const LINES_KEPT = 150; // A whole deal, to read back through.

const log = byId("narration");

/**
 * @param {string} sentence
 * @param {number | null} [chatLine] Its id, since staff may delete it.
 */
export function say(sentence, chatLine = null) {
  log.append(h("p", { "data-key": chatLine }, sentence));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {number} chatLine */
export function unsay(chatLine) {
  log.querySelector(`[data-key="${chatLine}"]`)?.remove();
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {News} news
 */
export function narrate(state, view, news) {
  const { deal } = view;
  if (!deal) return;
  const name = nameInMatch(state, "seat" in news ? news.seat : deal.dealer);
  /** @param {number[]} points */
  const scores = (points) =>
    points.map((each, seat) => `${nameInMatch(state, seat)} ${minus(each)}`).join(", ");
  /** @type {(label: string, cards: string[]) => void} */
  const list = (label, cards) => {
    if (cards.length > 0) say(`${label}: ${cards.map(cardName).join(", ")}`);
  };

  switch (news.kind) {
    case "dealt":
      say(gettext("Deal %(number)s. Dealer: %(name)s.", { number: view.deal_index + 1, name }));
      return list(gettext("Your hand"), deal.hand);
    case "undone":
      say(gettext("Your move is taken back."));
      return list(gettext("Your hand"), deal.hand);
    case "call":
      return say(`${name}: ${callName(news.bid)}`);
    case "contract":
      return say(contractLine(state, deal));
    case "trump":
      return say(trumpLine(deal));
    case "kitty":
      say(gettext("The declarer takes the kitty."));
      return list(gettext("Kitty"), deal.kitty);
    case "buried":
      say(gettext("The cards are buried."));
      return list(gettext("Buried"), deal.buried);
    case "open-hand":
      return list(gettext("Hand: %(name)s", { name }), deal.seen_hands[news.seat]);
    case "claim":
      return say(claimLine(state, news.seat));
    case "card":
      return say(`${name}: ${cardName(news.card)}`);
    case "trick":
      return say(gettext("%(name)s took the trick.", { name }));
    case "scored":
      list(gettext("Kitty"), deal.kitty);
      list(gettext("Buried"), deal.buried);
      return say(`${dealTitle(view)}: ${scores(view.sheet[view.deal_index].points)}`);
    case "finished":
      return say(`${matchTitle(view)} · ${gettext("Total")}: ${scores(view.totals)}`);
  }
}
