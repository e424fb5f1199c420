/** A member's own review in the replay: at each mistake, the expert's move and why. */

/** @import {Note, Place, Replay} from "./types.js" */

import { h } from "../table/dom.js";
import { gettext } from "../table/words.js";

/**
 * @param {Replay} replay
 * @param {Place} place
 */
export function noteAt({ notes }, place) {
  return notes?.find(({ deal, move }) => deal === place.deal && move === place.move);
}

/**
 * It lies over the far seat, and folds away to show that hand.
 * @param {Note} note
 */
export function notePanel({ deal, move, made, better, why, effect, lesson }) {
  return h(
    "details",
    { class: "review-note paper", open: true, "data-key": `note-${deal}-${move}` },
    h(
      "summary",
      {},
      gettext("The expert's choice: %(better)s. Yours: %(made)s.", { better, made }),
    ),
    h("p", {}, why),
    h(
      "p",
      { class: "help" },
      effect,
      " ",
      lesson && h("a", { href: lesson }, gettext("Learn this in a lesson")),
    ),
  );
}

/**
 * @param {Element} felt
 * @param {Note} note
 */
export function markCards(felt, { advised, cards }) {
  for (const card of felt.querySelectorAll(".card[data-key]")) {
    const key = card.getAttribute("data-key") ?? "";
    if (advised.includes(key)) card.classList.add("experts-choice");
    else if (cards.includes(key)) card.classList.add("mentioned");
  }
}
