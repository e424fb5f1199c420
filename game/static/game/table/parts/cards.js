/** Cards: in the hand, and in the trick. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { pendingCard, placeOf, playableMoves } from "../state.js";
import { cardName, gettext, suitName } from "../words.js";

/** @param {string} suit */
function suitShape(suit) {
  return h("svg", { "aria-hidden": true }, h("use", { href: `#suit-${suit}` }));
}

/** @param {string} suit */
export function suitIcon(suit) {
  const attributes = {
    class: "suit",
    "data-suit": suit,
    role: "img",
    "aria-label": suitName(suit),
  };
  return h("span", attributes, suitShape(suit));
}

/**
 * @param {string} tag
 * @param {string} card
 * @param {Record<string, string | boolean>} attributes
 */
function cardFace(tag, card, attributes) {
  const [rank, suit] = card;
  const face = { class: "card", "data-key": card, "data-suit": suit, "aria-label": cardName(card) };
  return h(
    tag,
    { ...face, ...attributes },
    h("b", {}, rank === "T" ? "10" : rank),
    suitShape(suit),
  );
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function hand(state, view) {
  const playable = playableMoves(state, view);
  const held = (view.deal?.hand ?? []).filter((card) => card !== pendingCard(state));
  const cards = held.map((card) => {
    const move = `play ${card}`;
    return cardFace("button", card, {
      "data-move": move,
      "aria-disabled": !playable.includes(move),
    });
  });
  const choosing = view.phase === "play" && playable.length > 0;
  const attributes = {
    class: classes("hand", choosing && "choosing"),
    "aria-label": gettext("Your hand"),
  };
  return h("section", attributes, h("div", {}, cards));
}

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
  const lingering =
    performance.now() < state.trickShownUntil && !current.some(([seat]) => seat === view.seat);
  const winner = lingering ? (deal.winners.at(-1) ?? null) : null;

  const cards = (lingering ? deal.last_trick : current).map(([seat, card]) =>
    cardFace("span", card, {
      class: classes("card", seat === winner && "winning"),
      role: "img",
      "data-place": placeOf(seat, view.seat),
    }),
  );
  return h(
    "div",
    { class: "trick", "data-place": winner === null ? null : placeOf(winner, view.seat) },
    cards,
  );
}
