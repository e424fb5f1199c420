/** What happened between two views. The server sends only whole views, and may skip some. */

/** @import {DealView, MatchView} from "../types.js" */

import { wasTakenBack } from "../state.js";

/**
 * @typedef {{kind: "dealt" | "contract" | "trump" | "kitty" | "buried" | "scored" | "finished" | "undone"}
 *   | {kind: "call", seat: number, bid: number | null}
 *   | {kind: "card", seat: number, card: string}
 *   | {kind: "trick" | "open-hand" | "claim", seat: number}} News
 */

/**
 * @param {MatchView | null} before
 * @param {MatchView} view
 * @returns {Generator<News>}
 */
export function* newsBetween(before, view) {
  const { deal } = view;
  if (!deal) return;
  const old = before?.deal_index === view.deal_index ? before.deal : null;
  if (old && before && wasTakenBack(before, view)) return yield { kind: "undone" };
  if (!old && deal.phase === "bid") yield { kind: "dealt" };
  yield* bidding(old, deal);
  yield* showing(old, deal);
  yield* play(old, deal, view.seats);
  if (deal.phase === "done" && old?.phase !== "done") yield { kind: "scored" };
  if (view.standings && !before?.standings) yield { kind: "finished" };
}

/**
 * @param {DealView | null} old
 * @param {DealView} deal
 * @returns {Generator<News>}
 */
function* bidding(old, deal) {
  // Sealed bids are revealed around the viewer's own, so the new ones are not simply the last.
  const heard = new Set(old?.calls.map(String));
  for (const [seat, bid] of deal.calls.filter((call) => !heard.has(String(call)))) {
    yield { kind: "call", seat, bid };
  }
  if (deal.declarer !== null && deal.declarer !== old?.declarer) yield { kind: "contract" };
  if (deal.trump && deal.trump !== old?.trump) yield { kind: "trump" };
}

/**
 * @param {DealView | null} old
 * @param {DealView} deal
 * @returns {Generator<News>}
 */
function* showing(old, deal) {
  if (!old) return;
  if (old.kitty_left > deal.kitty_left) yield { kind: "kitty" };
  if (old.phase === "bury" && deal.phase !== "bury") yield { kind: "buried" };
  for (const seat of Object.keys(deal.seen_hands)) {
    if (!(seat in old.seen_hands)) yield { kind: "open-hand", seat: Number(seat) };
  }
  if (deal.claimed_by !== null && old.claimed_by === null) {
    yield { kind: "claim", seat: deal.claimed_by };
  }
}

/**
 * @param {DealView | null} old
 * @param {DealView} deal
 * @param {number} seats
 * @returns {Generator<News>}
 */
function* play(old, { plays, winners }, seats) {
  for (let index = old?.plays.length ?? 0; index < plays.length; index++) {
    const [seat, card] = plays[index];
    yield { kind: "card", seat, card };
    const tricks = (index + 1) / seats;
    if (Number.isInteger(tricks)) yield { kind: "trick", seat: winners[tricks - 1] };
  }
}
