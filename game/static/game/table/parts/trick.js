/** The trick on the baize, and the last one on request. */

/** @import {DealView, MatchView, SeatCard, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { isTrickLingering, nameInMatch, pendingCard, placeOf } from "../state.js";
import { cardName, gettext } from "../words.js";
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
  const current = [...deal.trick];
  if (pending && view.seat !== null) current.push([view.seat, pending]);
  const lingering = isTrickLingering(state) && !current.some(([seat]) => seat === view.seat);
  const cards = lingering
    ? laidOut(state, view, deal.last_trick, deal.winners.at(-1))
    : laidOut(state, view, current);
  return h("div", { class: "trick cross" }, cards);
}

/**
 * The button, and while it is pressed the cards.
 * @param {State} state
 * @param {MatchView} view
 */
export function lastTrick(state, view) {
  const { deal } = view;
  const winner = deal?.winners.at(-1);
  if (deal?.phase !== "play" || winner === undefined) return [];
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

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {SeatCard[]} plays
 * @param {number} [winner]
 */
function laidOut(state, view, plays, winner) {
  return plays.map(([seat, card]) =>
    cardFace("span", card, {
      class: classes("card", seat === winner && "winning"),
      role: "img",
      "aria-label": `${nameInMatch(state, seat)}: ${cardName(card)}`,
      "data-place": placeOf(seat, view.seat),
    }),
  );
}
