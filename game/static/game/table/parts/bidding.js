/** The buttons for a bid or a trump, and the bidding line by line. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { nameInMatch, playableMoves } from "../state.js";
import { callName, gettext, suitName } from "../words.js";
import { suitShape } from "./art.js";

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
        ? [h("span", { class: "suit", "data-suit": value }, suitShape(value)), suitName(value)]
        : [callName(verb === "pass" ? null : Number(value))];
    const wordy = verb === "pass" || value === "0";
    return h(
      "button",
      {
        class: classes("button", wordy && "wordy", move === state.hint?.move && "advised"),
        "data-move": move,
        "aria-disabled": false,
      },
      label,
    );
  });
  const kind = deal.phase === "trump" ? "trumps" : !deal.sealed && "auction";
  return h(
    "div",
    { class: classes("controls", kind), role: "group", "aria-labelledby": "prompt" },
    buttons,
  );
}

/**
 * @param {State} state
 * @param {DealView} deal
 */
export function biddingLines(state, deal) {
  const lines = deal.calls.map(([seat, bid]) =>
    h("li", {}, `${nameInMatch(state, seat)}: ${callName(bid)}`),
  );
  const outcome = deal.declarer === null ? [] : [contractLine(state, deal), trumpLine(deal)];
  return h(
    "ol",
    { class: "lines", "aria-label": gettext("Bidding") },
    lines,
    outcome.filter(Boolean).map((line) => h("li", { class: "outcome" }, line)),
  );
}

/**
 * @param {State} state
 * @param {DealView} deal
 */
export function contractLine(state, { declarer, bids, calls }) {
  if (declarer === null) return "";
  const values = { name: nameInMatch(state, declarer), contract: String(bids[declarer]) };
  return calls.some(([, bid]) => bid !== null)
    ? gettext("%(name)s won the auction with %(contract)s.", values)
    : gettext("All passed, so %(name)s plays for %(contract)s.", values);
}

/** @param {DealView} deal */
export function trumpLine({ trump }) {
  return trump ? gettext("Trump: %(suit)s", { suit: suitName(trump) }) : "";
}
