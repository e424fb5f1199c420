/** From a press on a card to its move: lifting it, choosing it ahead, or having no choice. */

/** @import {Session} from "./session.js" */
/** @import {DealView, MatchView, State} from "./types.js" */

import { buryNext } from "./burying.js";
import { options } from "./options.js";
import { arePartners } from "./parts/cards.js";
import { holdsSeat, isTrickLingering, playableMoves, shownMatch } from "./state.js";
import { hasCome } from "./time.js";
import { outgrowTip } from "./tips.js";
import { clearToast, toast } from "./toast.js";
import { gettext } from "./words.js";

/** @typedef {Pick<Session, "state" | "move">} Mover A lesson has one too. */

// Long enough to see the card that came before it.
const SOLE_CARD_DELAY = 400;

/** A sole card that the server refused must not be sent over and over. */
let soleCardSentAt = 0;

/**
 * @param {Mover} session
 * @param {MatchView} view
 * @param {string} card
 * @param {boolean} byTouch A finger may miss, so its first tap only lifts the card, unless the player chose otherwise.
 */
export function pressCard(session, view, card, byTouch) {
  const { state } = session;
  const { deal } = view;
  if (!deal || state.pending) return;
  if (!holdsSeat(view)) return toast(state.setup.reasons.taken_over);
  const reason = whyNotNow(state, view, deal);
  if (reason) return toast(reason);
  clearToast();
  if (deal.legal.length === 0) {
    state.ahead = state.ahead === card ? null : card;
    return;
  }
  state.ahead = null;
  const liftsFirst = byTouch && !options.oneTap;
  if (liftsFirst && state.lifted !== card && !deal.forbidden[card]) state.lifted = card;
  else playOrExplain(session, view, deal, card);
}

/**
 * What stands in the way, other than the rules of a trick, which the server explains.
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 */
function whyNotNow(state, view, deal) {
  if (deal.phase === "bid") return gettext("Cards are played once the bidding is over.");
  if (deal.phase === "trump") return gettext("Cards are played once trumps are named.");
  if (deal.phase === "bury") return gettext("The declarer buries cards first.");
  if (deal.phase === "done") return gettext("This deal is over.");
  if (deal.claimed_by !== null) return gettext("The rest of the deal plays itself.");
  const sharesCards = deal.open_hand === view.seat || arePartners(view, deal.open_hand, view.seat);
  if (arePartners(view, deal.chooser, view.seat)) {
    return sharesCards && gettext("Your partner chooses these cards.");
  }
  // Whether the open hand's owner will have to step in is not known ahead.
  return (
    deal.legal.length === 0 && deal.open_hand === view.seat && state.setup.reasons.not_your_turn
  );
}

/**
 * Whether the card lies in the hand that is to play.
 * @type {(view: MatchView, deal: DealView, card: string) => boolean}
 */
function isDue({ seat }, { hand, to_move }, card) {
  return hand.includes(card) === (to_move[0] === seat);
}

/**
 * Plays the card that was chosen ahead, or the only legal one, once the last trick has been seen.
 * Goes on with a burial that has been confirmed.
 * @param {Session} session
 */
export function playUnprompted(session) {
  const { state } = session;
  const view = shownMatch(state);
  if (!view?.deal || view.paused) return;
  if (view.deal.phase === "bury") buryNext(session, view, view.deal);
  if (view.deal.phase !== "play" || isTrickLingering(state)) return;
  const moves = playableMoves(state, view);
  if (state.ahead && moves.length > 0 && isDue(view, view.deal, state.ahead)) {
    playOrExplain(session, view, view.deal, state.ahead);
  } else if (moves.length === 1 && isSoleCardDue(state)) {
    soleCardSentAt = performance.now();
    session.move(view.step, moves[0], { automatic: true });
  }
}

/** @param {State} state */
export function putCardBack(state) {
  state.lifted = state.ahead = null;
}

/** @param {State} state */
function isSoleCardDue({ matchAt }) {
  return options.playSoleCard && soleCardSentAt < matchAt && hasCome(matchAt + SOLE_CARD_DELAY);
}

/**
 * @param {Mover} session
 * @param {MatchView} view
 * @param {DealView} deal
 * @param {string} card
 */
function playOrExplain(session, view, { forbidden }, card) {
  putCardBack(session.state);
  if (forbidden[card]) return toast(session.state.setup.reasons[forbidden[card]]);
  outgrowTip(view);
  session.move(view.step, `play ${card}`);
}
