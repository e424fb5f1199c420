/** What the browser found when it checked the shuffle: a mark, a doubt, or an alarm. */

/** @import {Finding, State} from "../types.js" */

import { button, h } from "../dom.js";
import { MISMATCHES } from "../fairness/judge.js";
import { gettext } from "../words.js";

/** @param {Finding[]} findings */
export function countMismatches(findings) {
  return findings.filter((finding) => MISMATCHES.includes(finding)).length;
}

/**
 * Beside a deal's number on the score sheet.
 * @param {State} state
 * @param {number} index
 */
export function dealMark({ findings }, index) {
  const mark = { class: "checked", role: "img", "aria-label": gettext("Shuffle checked") };
  return findings[index] === "fair" && h("span", mark, "✓");
}

/**
 * Under the score sheet.
 * @param {State} state
 */
export function fairnessButton({ findings }) {
  if (findings.length === 0) return null;
  const [outcome, label] = summary(findings);
  const attributes = { "data-outcome": outcome, "aria-haspopup": "dialog" };
  return button("fairness", label, "quiet fairness", attributes);
}

/**
 * It stays over the table for the rest of the match.
 * @param {State} state
 */
export function alarm(state) {
  return countMismatches(state.findings) > 0 && fairnessButton(state);
}

/** @param {State} state */
export function fairnessDialog({ findings, setup }) {
  if (findings.length === 0) return null;
  const lines = [...new Set(findings)].map((finding) => {
    const numbers = findings.flatMap((each, index) => (each === finding ? [index + 1] : []));
    const deals = h("strong", {}, `${gettext("Deal")} ${numbers.join(", ")}: `);
    return h("p", { "data-finding": finding }, deals, explanation(finding));
  });
  const more = { class: "button", href: setup.fairnessUrl, target: "_blank" };
  const [outcome, title] = summary(findings);
  return [
    h("h2", { id: "confirm-title", "data-outcome": outcome }, title),
    ...lines,
    h(
      "div",
      { class: "button-row" },
      button("cancel", gettext("Close")),
      h("a", more, gettext("What this proves")),
    ),
  ];
}

/** @param {Finding[]} findings */
function summary(findings) {
  if (countMismatches(findings)) return ["mismatch", gettext("The shuffle failed its check!")];
  if (findings.every((each) => each === "fair")) return ["fair", `✓ ${gettext("Shuffle checked")}`];
  if (findings.includes("newcomer"))
    return ["unchecked", gettext("You added no salt to the shuffle")];
  return findings.includes("fair")
    ? ["unchecked", gettext("Some deals could not be checked")]
    : ["unchecked", gettext("The shuffle could not be checked")];
}

/** @param {Finding} finding */
function explanation(finding) {
  return {
    fair: gettext(
      "The site sealed its secret first, and then your browser cut the deck with a random salt. Afterwards your browser shuffled again by itself: your hand and every card played came out the same. So the site did not choose them.",
    ),
    secret: gettext("The site did not show the secret that it sealed at the start."),
    salt: gettext("The site replaced the salt with which your browser cut the deck."),
    "bot-salt": gettext("A bot had a salt, with which the site could choose the cards."),
    dealer: gettext("The dealer is not the one that the shuffle gives."),
    cards: gettext("A card was not in the hand that the shuffle gives it to."),
    insecure: gettext("Your browser can check only over HTTPS."),
    "no-salt": gettext(
      "This browser did not cut the deck. You are watching, came late, began on another device, or play the same cards as others.",
    ),
    newcomer: gettext(
      "You took a bot's seat after the deck was cut, so you added no salt. The cards that you saw do fit the sealed secret and the others' salts.",
    ),
    late: gettext("This browser's salt came too late, or after another device's, to be used."),
    restarted: gettext(
      "This browser cut the deck for an earlier match, which it never saw played.",
    ),
    missed: gettext("This browser did not see the whole deal."),
  }[finding];
}
