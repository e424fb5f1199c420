/** Cards: face up in the hand, and face down at the other seats. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { pendingCard, playableMoves } from "../state.js";
import { cardName, gettext } from "../words.js";
import { drawing, suitShape } from "./art.js";

const CARDS_DEALT = 13;
/** @type {Record<string, string>} */
const COURT = { K: "king", Q: "queen", J: "jack" };

/**
 * @param {string} tag
 * @param {string} card
 * @param {Record<string, string | boolean | null>} attributes
 */
export function cardFace(tag, card, attributes) {
  const [rank, suit] = card;
  const face = { class: "card", "data-key": card, "data-suit": suit, "aria-label": cardName(card) };
  return h(
    tag,
    { ...face, ...attributes },
    h("b", {}, rank === "T" ? "10" : rank),
    COURT[rank] ? drawing(COURT[rank], "court") : suitShape(suit),
    suitShape(suit, "index"),
  );
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function hand(state, view) {
  const playable = playableMoves(state, view);
  const held = (view.deal?.hand ?? []).filter((card) => card !== pendingCard(state));
  const cards = held.map((card, index) => {
    const move = `play ${card}`;
    const [lifted, ahead] = [card === state.lifted, card === state.ahead];
    return cardFace("button", card, {
      class: classes("card", lifted && "lifted", ahead && "ahead"),
      style: fanned(index, held.length),
      "data-move": move,
      "aria-disabled": !playable.includes(move),
      "aria-pressed": lifted || ahead || null,
    });
  });
  const choosing = view.phase === "play" && playable.length > 0;
  const attributes = {
    class: classes("hand", choosing && "choosing"),
    tabindex: -1,
    "aria-label": gettext("Your hand"),
  };
  return h("section", attributes, h("div", {}, cards));
}

/**
 * @param {DealView} deal
 * @param {number} seat
 */
export function cardBacks({ plays, phase }, seat) {
  if (phase === "done") return null;
  const length = CARDS_DEALT - plays.filter(([player]) => player === seat).length;
  const backs = Array.from({ length }, (_, index) => h("i", { style: fanned(index, length) }));
  return h("span", { class: "backs" }, backs);
}

/**
 * Tells the stylesheet how far from the middle of its fan a card is.
 * @param {number} index
 * @param {number} count
 */
function fanned(index, count) {
  return `--from-middle: ${index - (count - 1) / 2}`;
}
