/** On the fairness page: holds a record against what this browser noted while it was played. */

/** @import {Evidence} from "../table/types.js" */

import { byId } from "../table/dom.js";
import { KITTY, MISMATCHES, judge } from "../table/fairness/judge.js";
import { keptEvidence, union } from "../table/fairness/witness.js";

/**
 * @typedef {object} DealRecord
 * @property {number} dealer
 * @property {string} [commitment]
 * @property {string} [secret]
 * @property {string[][]} hands
 * @property {string[]} [kitty]
 *
 * @typedef {{bots: number[], salts: string[], deals: DealRecord[]}} MatchRecord
 */

/**
 * One commitment or the salt is enough to know the match by, so changing the rest hides nothing.
 * @param {MatchRecord} record
 * @param {Evidence} kept
 */
function isSameMatch({ salts, deals }, { salt, commitments }) {
  const committed = deals.some(({ commitment }) => commitments.includes(commitment ?? ""));
  return committed || (salt !== null && salts.includes(salt));
}

/** @param {MatchRecord} record */
async function outcome(record) {
  const kept = keptEvidence().find((each) => isSameMatch(record, each));
  if (!kept) return "unknown";
  const deals = record.deals.map(({ secret = null, dealer, hands, kitty }, index) => ({
    secret,
    dealers: union([dealer], kept.deals[index]?.dealers ?? []),
    cards: union(
      ...hands.map((hand, seat) => hand.map((card) => seat + card)),
      (kitty ?? []).map((card) => KITTY + card),
      kept.deals[index]?.cards ?? [],
    ),
    seenToEnd: true,
  }));
  const { hands } = record.deals[0];
  const evidence = {
    ...kept,
    seats: hands.length,
    handSize: hands[0].length,
    bots: union(kept.bots, record.bots),
    salts: record.salts,
    deals,
  };
  const findings = await Promise.all(
    deals.map(({ secret }, index) => (secret ? judge(evidence, index) : "missed")),
  );
  if (findings.some((finding) => MISMATCHES.includes(finding))) return "mismatch";
  return findings.every((finding) => finding === "fair") ? "fair" : "unchecked";
}

/** @type {MatchRecord[]} */
const records = JSON.parse(byId("records").textContent ?? "");
document.querySelectorAll(".own-check").forEach(async (answers, index) => {
  const found = await outcome(records[index]);
  answers.querySelector(`[data-outcome="${found}"]`)?.removeAttribute("hidden");
});
