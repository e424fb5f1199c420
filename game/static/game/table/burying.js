/** Burying: pick the cards, change your mind, confirm. The server then gets them one by one. */

/** @import {Session} from "./session.js" */
/** @import {DealView, MatchView, State} from "./types.js" */

import { playableMoves } from "./state.js";
import { recall, remember } from "./storage.js";
import { outgrowTip } from "./tips.js";
import { clearToast, toast } from "./toast.js";
import { gettext } from "./words.js";

const STORAGE_KEY = "batak.burying";
const NO_CHOICE = { deal: "", cards: /** @type {string[]} */ ([]), confirmed: false };

/** Stored, so that a reload neither forgets the picks nor stops halfway through sending them. */
let choice = recall(STORAGE_KEY, NO_CHOICE);
/** @type {MatchView | null} The view that the last card was sent from. */
let sentFrom = null;

/**
 * The picked cards that are still in the hand.
 * @param {State} state
 * @param {DealView} deal
 */
export function picks(state, { legal, to_bury }) {
  const { cards, confirmed } = choice.deal === dealKey(state) ? choice : NO_CHOICE;
  const held = cards.filter((card) => legal.includes(`bury ${card}`)).slice(0, to_bury);
  const isComplete = held.length > 0 && held.length === to_bury;
  return { cards: held, isComplete, isSending: confirmed && isComplete };
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {string | undefined} card None for the button that confirms.
 */
export function pressToBury(state, view, card) {
  if (!view.deal || playableMoves(state, view).length === 0) return;
  const { cards, isComplete, isSending } = picks(state, view.deal);
  if (isSending) return;
  clearToast();
  const others = cards.filter((picked) => picked !== card);
  if (others.length < cards.length) choose(state, others);
  else if (card && isComplete) toast(gettext("Put one of the picked cards back first."));
  else if (card) choose(state, [...cards, card]);
  else if (!isComplete) toast(pickText(view.deal.to_bury - cards.length));
  else {
    sentFrom = null;
    choose(state, cards, true);
    outgrowTip(view);
  }
}

/**
 * Each card goes with the step of the frame that answered the one before.
 * @param {Session} session
 * @param {MatchView} view
 * @param {DealView} deal
 */
export function buryNext(session, view, deal) {
  const { state } = session;
  const { cards, isSending } = picks(state, deal);
  if (!isSending || playableMoves(state, view).length === 0) return;
  // Refused, so it is the player's choice again.
  if (sentFrom === view) return choose(state, cards);
  sentFrom = view;
  session.move(view.step, `bury ${cards[0]}`);
}

/** @param {number} count */
export function pickText(count) {
  return gettext("Pick %(count)s to bury.", { count });
}

/**
 * @param {State} state
 * @param {string[]} cards
 */
function choose(state, cards, confirmed = false) {
  choice = { deal: dealKey(state), cards, confirmed };
  remember(STORAGE_KEY, choice);
}

/**
 * A burial that was taken back is forgotten, or it would be sent again.
 * @param {State} state
 */
function dealKey({ match }) {
  return `${match?.match} ${match?.view.deal_index} ${match?.view.practice?.takebacks}`;
}
