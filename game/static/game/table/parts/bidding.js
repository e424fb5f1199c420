/** The buttons for a bid, a trump or the burial, and the bidding line by line. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { picks } from "../burying.js";
import { classes, h } from "../dom.js";
import { holdsSeat, nameInMatch, playableMoves } from "../state.js";
import { callName, gettext, suitName } from "../words.js";
import { suitShape } from "./art.js";

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 */
export function controls(state, view, deal) {
  const moves = playableMoves(state, view);
  if (!["bid", "trump"].includes(deal.phase) || moves.length === 0) return null;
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
        "aria-describedby": value === "0" ? "explanation" : null,
      },
      label,
    );
  });
  const attributes = {
    class: classes("controls", deal.phase === "trump" && "trumps"),
    // Never more than two rows, which is all that a small screen has room for.
    style: `--columns: ${moves.length > 5 ? Math.ceil(moves.length / 2) : moves.length}`,
    role: "group",
    "aria-labelledby": "prompt",
  };
  return h("div", attributes, buttons);
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 */
export function buryButton(state, view, deal) {
  if (deal.phase !== "bury" || deal.legal.length === 0 || !holdsSeat(view)) return null;
  const { cards, isComplete, isSending } = picks(state, deal);
  const attributes = {
    class: "button primary",
    "data-move": "bury",
    "aria-disabled": !isComplete || isSending,
  };
  return h("button", attributes, `${gettext("Bury")} ${cards.length}/${deal.to_bury}`);
}

/**
 * @param {State} state
 * @param {DealView} deal
 */
export function biddingLines(state, deal) {
  const lines = deal.calls.map(([seat, bid]) =>
    h("li", {}, h("span", {}, nameInMatch(state, seat)), `: ${callName(bid)}`),
  );
  const outcome = deal.declarer === null ? [] : [contractLine(state, deal), trumpLine(deal)];
  lines.push(...outcome.filter(Boolean).map((line) => h("li", { class: "outcome" }, line)));
  // On the felt they are stacked from the bottom, so that the oldest give way.
  lines.forEach((line, index) => (line.style.order = String(-index)));
  return h("ol", { class: "lines", "aria-label": gettext("Bidding") }, lines);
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
