/** A position of the replay, in the shape in which the live table gets one from its socket. */

/** @import {DealView, MatchView, PlayerView} from "../table/types.js" */
/** @import {DealReplay, Place, Position, Replay} from "./types.js" */

/**
 * The moves of the deal so far.
 * @param {DealReplay[]} deals
 * @param {Place} place
 */
export function movesMade(deals, { deal, move }) {
  return deals[deal].positions.slice(0, move + 1).flatMap(({ after }) => after ?? []);
}

/**
 * @param {Replay} replay
 * @param {Place} place
 * @param {number} seat The one at the bottom.
 * @param {(string | null)[]} names
 * @returns {MatchView & {deal: DealView}}
 */
export function viewAt({ deals, ending }, place, seat, names) {
  const position = deals[place.deal].positions[place.move];
  const scored = deals.slice(0, place.deal + Number(position.phase === "done"));
  const runningTotals = scored.map(({ totals }) => totals);
  return {
    ...ending,
    seat,
    phase: position.phase,
    players: ending.players.map((player, each) => ({
      ...player,
      away: false,
      control: names[each] === null ? "bot" : controlOf(deals, place, each),
    })),
    deal_index: place.deal,
    deal: dealAt(deals[place.deal], position),
    sheet: scored.map(({ row }) => row),
    running_totals: runningTotals,
    totals: runningTotals[scored.length - 1] ?? ending.totals.map(() => 0),
    forfeits: position.forfeits,
    standings: null,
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
  // A card that another may have chosen says nothing of who sat there.
  const layOpen = deals[place.deal].positions.some(({ open_hand }) => open_hand === seat);
  const telling = own.filter(
    ({ move, source }) => source !== "partner" && !(layOpen && move.startsWith("play")),
  );
  return telling.pop()?.source === "bot" ? "stand_in" : "member";
}

/**
 * @param {DealReplay} deal
 * @param {Position} position
 * @returns {DealView}
 */
function dealAt({ hands, kitty, end }, position) {
  const { phase, to_move, trump, calls, plays, tricks, kitty_left, open_hand } = position;
  const winners = end.winners.slice(0, tricks);
  const gathered = tricks * hands.length;
  const buried = end.buried.slice(0, position.buried);
  const gone = [...buried, ...end.plays.slice(0, plays).map(([, card]) => card)];
  const held = hands.map((hand, seat) =>
    [...hand, ...(seat === end.declarer && kitty_left === 0 ? kitty : [])].filter(
      (card) => !gone.includes(card),
    ),
  );
  return {
    ...end,
    phase,
    to_move,
    trump,
    calls: end.calls.slice(0, calls),
    bids: phase === "bid" ? hands.map(() => null) : end.bids,
    declarer: phase === "bid" ? null : end.declarer,
    plays: end.plays.slice(0, plays),
    trick: end.plays.slice(gathered, plays),
    last_trick: end.plays.slice(0, gathered).slice(-hands.length),
    winners,
    tricks_won: hands.map((_, seat) => winners.filter((winner) => winner === seat).length),
    open_hand,
    seen_hands: Object.fromEntries(held.entries()),
    kitty,
    kitty_left,
    buried,
  };
}
