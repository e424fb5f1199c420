/** The buttons for a bid or a trump, and the bidding line by line. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { nameInMatch, playableMoves } from "../state.js";
import { callName, gettext, suitName } from "../words.js";
import { suitIcon } from "./cards.js";

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 */
export function controls(state, view, deal) {
  const moves = playableMoves(state, view);
  if (deal.phase === "play" || moves.length === 0) return null;
  const buttons = moves.map((move) => {
    const [verb, value] = move.split(" ");
    const label =
      verb === "trump"
        ? [suitIcon(value), suitName(value)]
        : [callName(verb === "pass" ? null : Number(value))];
    const wordy = verb === "pass" || value === "0";
    return h(
      "button",
      { class: classes("button", wordy && "wordy"), "data-move": move, "aria-disabled": false },
      label,
    );
  });
  const kind = deal.phase === "trump" ? "trumps" : !deal.sealed && "auction";
  return h("div", { class: classes("controls", kind) }, buttons);
}

/**
 * @param {State} state
 * @param {DealView} deal
 */
export function biddingLines(state, deal) {
  const lines = deal.calls.map(([seat, bid]) =>
    h("li", {}, `${nameInMatch(state, seat)}: ${callName(bid)}`),
  );
  if (deal.declarer !== null) {
    const values = {
      name: nameInMatch(state, deal.declarer),
      contract: String(deal.bids[deal.declarer]),
    };
    const outcome = deal.calls.some(([, bid]) => bid !== null)
      ? gettext("%(name)s won the auction with %(contract)s.", values)
      : gettext("All passed, so %(name)s plays for %(contract)s.", values);
    lines.push(h("li", { class: "outcome" }, outcome));
    if (deal.trump) {
      lines.push(
        h("li", { class: "outcome" }, gettext("Trump: %(suit)s", { suit: suitName(deal.trump) })),
      );
    }
  }
  return h("ol", { class: "lines", "aria-label": gettext("Bidding") }, lines);
}
