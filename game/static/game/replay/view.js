/** A position of the replay, in the shape in which the live table gets one from its socket. */

/** @import {DealView, MatchView, PlayerView} from "../table/types.js" */
/** @import {DealReplay, Place, Position} from "./types.js" */

import { SEATS } from "../table/state.js";

/**
 * The moves of the deal so far.
 * @param {DealReplay[]} deals
 * @param {Place} place
 */
export function movesMade(deals, { deal, move }) {
  return deals[deal].positions.slice(0, move + 1).flatMap(({ after }) => after ?? []);
}

/**
 * @param {DealReplay[]} deals
 * @param {Place} place
 * @param {number} seat The one at the bottom.
 * @param {(string | null)[]} names
 * @returns {MatchView & {deal: DealView}}
 */
export function viewAt(deals, place, seat, names) {
  const position = deals[place.deal].positions[place.move];
  const scored = deals.slice(0, place.deal + Number(position.phase === "done"));
  return {
    seat,
    step: "",
    phase: position.phase,
    terms: { length: deals.length },
    players: SEATS.map((each) => ({
      control: names[each] === null ? "bot" : controlOf(deals, place, each),
      away: false,
      connected: true,
      takeover_in: null,
      clock: null,
    })),
    shuffle: { commitments: [], bots: [], wants_salt: false, salts: null, secrets: [] },
    next_deal_in: null,
    deal_index: place.deal,
    deal: dealAt(deals[place.deal].end, position),
    sheet: scored.map(({ row }) => row),
    totals: scored.at(-1)?.totals ?? SEATS.map(() => 0),
    standings: null,
    surrender: null,
  };
}

/**
 * @param {DealReplay[]} deals
 * @param {Place} place
 * @param {number} seat One that began with a member.
 * @returns {PlayerView["control"]}
 */
function controlOf(deals, place, seat) {
  const own = movesMade(deals, place).filter((made) => made.seat === seat);
  const leftEarlier = deals.slice(0, place.deal).some(({ row }) => row.left.includes(seat));
  if (leftEarlier || own.some(({ move }) => move === "leave")) return "left";
  return own.at(-1)?.source === "bot" ? "stand_in" : "member";
}

/**
 * @param {DealView} end
 * @param {Position} position
 * @returns {DealView}
 */
function dealAt(end, { phase, to_move, trump, calls, plays, tricks }) {
  const winners = end.winners.slice(0, tricks);
  const gathered = tricks * SEATS.length;
  return {
    ...end,
    phase,
    to_move,
    trump,
    calls: end.calls.slice(0, calls),
    bids: phase === "bid" ? SEATS.map(() => null) : end.bids,
    declarer: phase === "bid" ? null : end.declarer,
    plays: end.plays.slice(0, plays),
    trick: end.plays.slice(gathered, plays),
    last_trick: end.plays.slice(0, gathered).slice(-SEATS.length),
    winners,
    tricks_won: SEATS.map((seat) => winners.filter((winner) => winner === seat).length),
  };
}
