/** Cards: face up in the hand, and face down at the other seats. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { pendingCard, playableMoves } from "../state.js";
import { gettext } from "../words.js";
import { cardFace } from "./faces.js";

const CARDS_DEALT = 13;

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
      class: classes(
        "card",
        lifted && "lifted",
        ahead && "ahead",
        move === state.hint?.move && "advised",
      ),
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
