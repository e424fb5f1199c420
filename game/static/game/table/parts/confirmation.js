/** Asks before leaving or surrendering, and shows what it will cost. */

/** @import {Child} from "../dom.js" */
/** @import {MatchView, State} from "../types.js" */

import { button, h } from "../dom.js";
import { SEATS, nameInMatch } from "../state.js";
import { gettext, signed } from "../words.js";

/**
 * Null if nothing is being asked, or if the game has moved past the question.
 * @param {State} state
 * @param {MatchView} view
 */
export function confirmation(state, view) {
  if (state.confirming === "surrender" && view.surrender) {
    return ask(
      "surrender",
      gettext("Surrender this deal?"),
      gettext("Surrender"),
      surrenderCost(state, view.surrender),
    );
  }
  if (state.confirming === "leave" && view.seat !== null && view.phase !== "finished") {
    const cost = leavingCost(state, view).map((line) => h("p", {}, line));
    return ask("leave", gettext("Leave the match?"), gettext("Leave"), cost);
  }
  return null;
}

/**
 * @param {string} move
 * @param {string} question
 * @param {string} consent
 * @param {Child[]} cost
 */
function ask(move, question, consent, cost) {
  const proceed = h(
    "button",
    { class: "button danger", "data-move": move, "aria-disabled": false },
    consent,
  );
  return [
    h("h2", { id: "confirm-title" }, question),
    ...cost,
    h("div", { class: "button-row" }, button("cancel", gettext("Keep playing")), proceed),
  ];
}

/**
 * @param {State} state
 * @param {NonNullable<MatchView["surrender"]>} cost
 */
function surrenderCost(state, { points, forfeits }) {
  const scores = SEATS.map((seat) =>
    h(
      "li",
      {},
      h("span", { class: "name" }, nameInMatch(state, seat)),
      h("strong", {}, signed(points[seat])),
    ),
  );
  return [
    h(
      "p",
      {},
      gettext("The deal ends now. You and the seat opposite score as if you had missed your bids:"),
    ),
    h("ul", { class: "places" }, scores),
    forfeits &&
      h("p", {}, gettext("You also forfeit the match: you win nothing, and are placed last.")),
  ];
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function leavingCost({ setup }, view) {
  if (setup.kind === "practice") return [gettext("This is practice, so leaving costs nothing.")];
  const underWay = view.deal !== null && view.phase !== "done";
  return [
    gettext("A bot takes your seat for the rest of the match, and you cannot come back to it."),
    underWay
      ? gettext("You win no points in this deal.")
      : gettext("You win no points in the next deal."),
    setup.partners
      ? gettext(
          "A minus in it still counts for your pair. Your partner plays on, but you forfeit the match.",
        )
      : gettext("You forfeit the match, and are placed after everyone who stays."),
  ];
}
