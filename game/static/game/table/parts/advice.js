/** The coach's hint: the move, why, and for a bid the tricks to expect with each suit as trump. */

/** @import {HintFrame, MatchView, State, SuitTricks} from "../types.js" */

import { classes, h } from "../dom.js";
import { gettext, moveName } from "../words.js";
import { suitIcon } from "./art.js";
import { iconButton } from "./tools.js";

/**
 * It lies over the felt, clear of the cards or the buttons that it is about.
 * @param {State} state
 * @param {MatchView} view
 */
export function advice(state, view) {
  const { hint } = state;
  if (!hint?.move) return null;
  const move = [hint.move, ...(hint.further ?? [])].map(moveName).join(", ");
  const suit = view.deal?.trump === null && hint.move.startsWith("bid") && hint.tricks?.[0]?.suit;
  const lesson =
    hint.lesson && h("a", { href: hint.lesson, target: "_blank" }, gettext("See the lesson"));
  return h(
    "aside",
    {
      class: classes("advice paper", view.phase === "play" && "low"),
      "aria-label": gettext("Hint"),
    },
    h(
      "div",
      { role: "alert", tabindex: 0 },
      h(
        "strong",
        {},
        gettext("The expert's choice: %(move)s", { move }),
        " ",
        suit && suitIcon(suit),
      ),
      h("p", {}, hint.why),
      h("p", { class: "help" }, hint.effect, " ", lesson),
    ),
    iconButton("close", gettext("Close"), { "data-action": "dismiss-hint" }),
    hint.tricks?.length ? tricksBySuit(hint, hint.tricks) : null,
  );
}

/**
 * @param {HintFrame} hint
 * @param {SuitTricks[]} estimates
 */
function tricksBySuit(hint, estimates) {
  const chips = estimates.map(({ suit, tricks }) => {
    const count = tricks.toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 1,
    });
    const action = { "data-action": "hint-suit", "data-key": suit };
    const pressed = { "aria-pressed": suit === shownEstimate(hint)?.suit };
    return h("button", { class: "button", ...action, ...pressed }, suitIcon(suit), count);
  });
  const label = h("small", { id: "estimates" }, gettext("Tricks to expect, by trump suit:"));
  return h(
    "div",
    { class: "estimates", role: "group", "aria-labelledby": "estimates" },
    label,
    chips,
  );
}

/** @param {HintFrame} hint */
function shownEstimate({ tricks, shownSuit }) {
  return tricks?.find(({ suit }) => suit === shownSuit) ?? tricks?.[0];
}

/**
 * Whether the hint speaks of the card, wherever it lies.
 * @param {State} state
 * @param {string} card
 */
export function isMentioned({ hint }, card) {
  return Boolean(hint && (shownEstimate(hint) ?? hint).cards?.includes(card));
}
