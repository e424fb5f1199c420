/** Whose turn it is, and what the player can do about it. */

/** @import {MatchView, State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { nameInMatch, playableMoves } from "../state.js";
import { cardName, gettext } from "../words.js";

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function prompt(state, view) {
  const away = view.seat !== null && view.players[view.seat].away && view.phase !== "finished";
  const urgent = playableMoves(state, view).length > 0;
  return h(
    "div",
    { id: "prompt", class: classes("prompt", urgent && "urgent") },
    away ? button("back", gettext("I'm back"), "primary") : h("p", {}, promptText(state, view)),
  );
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function promptText(state, { deal, deal_index, terms, seat, players }) {
  if (!deal) return gettext("Shuffling…");
  if (deal.phase === "done") return "";
  if (seat !== null && players[seat].control === "stand_in") {
    const more = deal_index + 1 < terms.length ? gettext("The next one is yours.") : "";
    return `${state.setup.reasons.taken_over} ${more}`;
  }
  if (state.lifted) return gettext("Tap it again to play it.");
  if (state.ahead) return gettext("On your turn: %(card)s", { card: cardName(state.ahead) });
  if (seat !== null && deal.to_move.includes(seat)) {
    if (deal.phase === "trump") return gettext("Name the trump suit.");
    if (deal.phase === "play") return gettext("Your turn: play a card.");
    return deal.sealed
      ? gettext("How many tricks will you take?")
      : gettext("Your turn: bid or pass.");
  }
  const turn =
    deal.phase === "bid" && deal.sealed
      ? gettext("Waiting for the bids.")
      : gettext("Turn: %(name)s", { name: nameInMatch(state, deal.to_move[0]) });
  return seat === null ? `${gettext("You are watching.")} ${turn}` : turn;
}
