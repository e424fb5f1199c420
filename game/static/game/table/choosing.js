/** From a press on a card to its move: lifting it, choosing it ahead, or having no choice. */

/** @import {Session} from "./session.js" */
/** @import {DealView, MatchView, State} from "./types.js" */

import { options } from "./options.js";
import { holdsSeat, isTrickLingering, playableMoves, shownMatch } from "./state.js";
import { clearToast, toast } from "./toast.js";

// Long enough to see the card that came before it.
const SOLE_CARD_DELAY = 400;

/** A sole card that the server refused must not be sent over and over. */
let soleCardSentAt = 0;

/**
 * @param {Session} session
 * @param {MatchView} view
 * @param {string} card
 * @param {boolean} byTouch A finger may miss, so its first tap only lifts the card.
 */
export function pressCard(session, view, card, byTouch) {
  const { state } = session;
  const { deal } = view;
  if (!deal || state.pending) return;
  if (!holdsSeat(view)) return toast(state.setup.reasons.taken_over);
  clearToast();
  if (deal.phase === "play" && deal.legal.length === 0) {
    state.ahead = state.ahead === card ? null : card;
    return;
  }
  state.ahead = null;
  if (byTouch && state.lifted !== card && !deal.forbidden[card]) state.lifted = card;
  else playOrExplain(session, view.step, deal, card);
}

/**
 * Plays the card that was chosen ahead, or the only legal one, once the last trick has been seen.
 * @param {Session} session
 */
export function playUnprompted(session) {
  const { state } = session;
  const view = shownMatch(state);
  if (view?.deal?.phase !== "play" || isTrickLingering(state)) return;
  const moves = playableMoves(state, view);
  if (state.ahead && moves.length > 0) {
    playOrExplain(session, view.step, view.deal, state.ahead);
  } else if (moves.length === 1 && isSoleCardDue(state)) {
    soleCardSentAt = performance.now();
    session.move(view.step, moves[0]);
  }
}

/** @param {State} state */
export function putCardBack(state) {
  state.lifted = state.ahead = null;
}

/** @param {State} state */
function isSoleCardDue({ matchAt }) {
  const seen = performance.now() >= matchAt + SOLE_CARD_DELAY;
  return options.playSoleCard && seen && soleCardSentAt < matchAt;
}

/**
 * @param {Session} session
 * @param {string} step
 * @param {DealView} deal
 * @param {string} card
 */
function playOrExplain(session, step, { forbidden }, card) {
  putCardBack(session.state);
  if (forbidden[card]) toast(session.state.setup.reasons[forbidden[card]]);
  else session.move(step, `play ${card}`);
}
