/** The trick on the baize, and the last one on request. */

/** @import {DealView, MatchView, SeatCard, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { trickSize } from "../layout.js";
import { isTrickLingering, nameInMatch, pendingCard, placeOf } from "../state.js";
import { cardName, gettext } from "../words.js";
import { isMentioned } from "./advice.js";
import { cardFace } from "./faces.js";
import { panelButton } from "./tools.js";

/**
 * A finished trick stays for a moment, unless the viewer has already played to the next.
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 */
export function trick(state, view, deal) {
  const pending = pendingCard(state);
  const [due] = deal.to_move;
  const current = [...deal.trick];
  if (pending) current.push([due, pending]);
  const hasPlayed = pending !== null || current.some(([seat]) => seat === view.seat);
  const { card, spread, reach, skew } = trickSize(view.seats);
  const attributes = {
    class: "trick cross",
    style: `--card-width: ${card}px; --spread: ${spread}; --reach: ${reach}; --skew: ${skew}`,
  };
  if (isTrickLingering(state) && !hasPlayed) {
    return h("div", attributes, laidOut(state, view, deal.last_trick, lastWinner(deal), card));
  }
  const isAwaited =
    deal.phase === "play" && !pending && !deal.can_claim && deal.claimed_by === null;
  return h(
    "div",
    attributes,
    isAwaited &&
      h("i", { class: "awaited", "data-key": due, style: `${inFrontOf(view, due)}; z-index: 0` }),
    laidOut(state, view, current, undefined, card),
  );
}

/**
 * The button, and while it is pressed the cards.
 * @param {State} state
 * @param {MatchView} view
 */
export function lastTrick(state, view) {
  const { deal } = view;
  if (deal?.phase !== "play" || deal.winners.length === 0) return [];
  const winner = lastWinner(deal);
  return [
    panelButton(state, "last-trick", gettext("Last trick")),
    state.panel === "last-trick" &&
      h(
        "section",
        { class: "last-trick paper", "aria-label": gettext("Last trick") },
        h("div", { class: "cross" }, laidOut(state, view, deal.last_trick, winner)),
        h("p", {}, gettext("%(name)s took the trick.", { name: nameInMatch(state, winner) })),
      ),
  ];
}

/** @param {DealView} deal */
export function lastWinner({ winners }) {
  return winners[winners.length - 1];
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {SeatCard[]} plays
 * @param {number} [winner]
 * @param {number} [width]
 */
function laidOut(state, view, plays, winner, width) {
  return plays.map(([seat, card]) => {
    const attributes = {
      class: classes("card", seat === winner && "winning", isMentioned(state, card) && "mentioned"),
      style: inFrontOf(view, seat),
      role: "img",
      "aria-label": `${nameInMatch(state, seat)}: ${cardName(card)}`,
      "data-place": placeOf(seat, view.seat, view.seats),
      "data-from": String(seat),
    };
    return cardFace("span", card, attributes, width);
  });
}

/**
 * A point on a circle. A lower card lies over a higher one, which leaves every rank in sight.
 * @param {MatchView} view
 * @param {number} seat
 */
function inFrontOf({ seat: viewer, seats }, seat) {
  const angle = ((seat - (viewer ?? 0)) / seats) * 2 * Math.PI;
  const [x, y] = [Math.sin(angle), Math.cos(angle)];
  return `--x: ${x.toFixed(2)}; --y: ${y.toFixed(2)}; z-index: ${Math.round(y * 3) + 3}`;
}
