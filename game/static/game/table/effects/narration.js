/** The game in sentences, for a screen reader. */

/** @import {MatchView, State} from "../types.js" */
/** @import {News} from "./news.js" */

import { byId, h } from "../dom.js";
import { contractLine, trumpLine } from "../parts/bidding.js";
import { dealTitle, matchTitle } from "../parts/result.js";
import { SEATS, nameInMatch } from "../state.js";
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
    SEATS.map((seat) => `${nameInMatch(state, seat)} ${minus(points[seat])}`).join(", ");

  switch (news.kind) {
    case "dealt":
      say(gettext("Deal %(number)s. Dealer: %(name)s.", { number: view.deal_index + 1, name }));
      if (view.seat !== null) say(`${gettext("Your hand")}: ${deal.hand.map(cardName).join(", ")}`);
      return;
    case "call":
      return say(`${name}: ${callName(news.bid)}`);
    case "contract":
      return say(contractLine(state, deal));
    case "trump":
      return say(trumpLine(deal));
    case "card":
      return say(`${name}: ${cardName(news.card)}`);
    case "trick":
      return say(gettext("%(name)s took the trick.", { name }));
    case "scored":
      return say(`${dealTitle(view)}: ${scores(view.sheet[view.deal_index].points)}`);
    case "finished":
      return say(`${matchTitle(view)} · ${gettext("Total")}: ${scores(view.totals)}`);
  }
}
