/** Why points were lost. The server gives each reason, and the words for it. */

/** @import {MatchView, State} from "../types.js" */

import { h } from "../dom.js";
import { nameInMatch } from "../state.js";
import { filled } from "../words.js";

/**
 * @param {State} state
 * @param {string | null} reason
 */
export function minusLabel({ setup }, reason) {
  return reason && h("small", { class: "why minus" }, setup.minuses[reason].label);
}

/**
 * A sentence for each minus of the last deal.
 * @param {State} state
 * @param {MatchView} view
 */
export function minusSentences(state, view) {
  const index = view.sheet.length - 1;
  const { tricks, bids } = view.sheet[index];
  return view.sides
    .flatMap((side) => scorers(view, side))
    .map((seats) => {
      const reason = view.minuses[index][seats[0]];
      // Who surrendered has a line already.
      if (!reason || reason === "surrendered") return null;
      const name = seats.map((seat) => nameInMatch(state, seat)).join(" + ");
      const { won, bid } = together(seats, tricks, bids);
      return filled(state.setup.minuses[reason].sentence, { name, won, bid: bid ?? "" });
    });
}

/**
 * A pair either plays one contract for the same points, or each partner their own bid.
 * @param {MatchView} view
 * @param {number[]} side
 */
export function scorers({ pair_points_shared }, side) {
  return pair_points_shared ? [side] : side.map((seat) => [seat]);
}

/**
 * What seats that are scored as one have taken, and have bid.
 * @param {number[]} seats
 * @param {number[]} tricks
 * @param {(number | null)[]} bids
 */
export function together(seats, tricks, bids) {
  return {
    won: seats.reduce((sum, seat) => sum + tricks[seat], 0),
    bid: seats.map((seat) => bids[seat]).find((each) => each !== null) ?? null,
  };
}
