/** What the page knows, and how each frame changes it. */

/** @import {MatchFrame, MatchView, Setup, State, TableFrame} from "./types.js" */

import { hasCome } from "./time.js";
import { gettext } from "./words.js";

/**
 * @param {Setup} setup
 * @returns {State}
 */
export function initialState(setup) {
  const [room, match = null] = setup.frames;
  return {
    setup,
    room,
    roomAt: performance.now(),
    match,
    matchAt: performance.now(),
    pending: null,
    trickShownUntil: 0,
    offline: false,
    lostSeat: false,
    tableMovedOn: false,
    lifted: null,
    ahead: null,
    panel: null,
    confirming: null,
    findings: [],
    hint: null,
    chat: { lines: [], blocks: {}, notices: [], bubbles: new Map(), readUpTo: null, sending: null },
  };
}

/**
 * @param {State} state
 * @param {TableFrame} room
 */
export function takeTable(state, room) {
  state.lostSeat = room.seat === null && (state.lostSeat || state.room.seat !== null);
  state.room = room;
  state.roomAt = performance.now();
  const replaced = state.match?.match !== room.table.match?.code;
  // Left in another tab. Without spectators, no view comes to replace the old hand.
  const left =
    room.seat === null && room.table.status === "playing" && state.match?.view.seat !== null;
  if (replaced || left || room.table.match?.cancelled) {
    state.match = null;
    state.pending = state.lifted = state.ahead = null;
  }
}

/**
 * Whether the table goes on to another match without a player who still has their result open.
 * @param {State} state
 * @param {TableFrame} next
 */
export function wouldHideResult({ room, match }, { seat, table }) {
  const isReading =
    room.table.status === "finished" && room.played !== null && !!match?.view.standings;
  const goesOn = table.status === "waiting" || table.match?.code !== match?.match;
  return isReading && goesOn && seat === null;
}

/**
 * @param {State} state
 * @param {MatchFrame} match
 */
export function takeMatch(state, match) {
  const before = state.match?.view.deal;
  const { deal, step } = match.view;
  if (before && deal && deal.winners.length === before.winners.length + 1) {
    state.trickShownUntil = performance.now() + state.setup.trickPause;
  }
  // Sealed bids share a step, so there the answer is that the bid is no longer on offer.
  if (state.pending && (state.pending.step !== step || !deal?.legal.includes(state.pending.move))) {
    state.pending = null;
  }
  const isUndone = state.match !== null && wasTakenBack(state.match.view, match.view);
  if (isUndone) state.trickShownUntil = 0;
  const playing = deal?.phase === "play" && holdsSeat(match.view) && !isUndone;
  if (!playing || !deal.legal.includes(`play ${state.lifted}`)) state.lifted = null;
  if (!playing || deal.plays.some(([, card]) => card === state.ahead)) state.ahead = null;
  if (deal?.phase !== "play" && state.panel === "last-trick") state.panel = null;
  const hasJustEnded = match.view.standings && !state.match?.view.standings;
  if (hasJustEnded && state.panel === "notes") state.panel = null;
  if (state.hint?.step !== step || !deal?.legal.length) state.hint = null;
  state.match = match;
  state.matchAt = performance.now();
}

/**
 * @param {MatchView} before
 * @param {MatchView} view
 */
export function wasTakenBack(before, view) {
  return (view.practice?.takebacks ?? 0) > (before.practice?.takebacks ?? 0);
}

/**
 * The match to draw. A table that waits for its next match shows its seats instead.
 * @param {State} state
 */
export function shownMatch(state) {
  return state.room.table.status === "waiting" ? null : (state.match?.view ?? null);
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function playableMoves(state, view) {
  return holdsSeat(view) && view.deal && !state.pending ? view.deal.legal : [];
}

/**
 * Whether the viewer plays, and no bot in their place.
 * @param {MatchView} view
 */
export function holdsSeat({ seat, players }) {
  return seat !== null && players[seat].control === "member";
}

/**
 * Whether the viewer is a guest at a table for gold.
 * @param {State} state
 */
export function needsAccount({ setup, room }) {
  return Boolean(setup.signUpUrl) && room.table.stake > 0;
}

/**
 * The names of those who wait for a seat while a bot would have one.
 * @param {State} state
 */
export function keptOutByBots({ room: { table } }) {
  return table.seats.every((occupant) => occupant?.name) ? [] : table.next_up;
}

/** @param {State} state */
export function isTrickLingering(state) {
  return !hasCome(state.trickShownUntil);
}

/**
 * The card that has left the hand ahead of the server's answer.
 * @param {State} state
 */
export function pendingCard({ pending }) {
  return pending?.move.startsWith("play ") ? pending.move.slice("play ".length) : null;
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameInMatch(state, seat) {
  return playerName(state, state.room.table.match?.names[seat] ?? null, seat);
}

/**
 * @param {State} state
 * @param {string | null} name Null for a bot, and empty for a member whose account is gone.
 * @param {number} seat
 */
export function playerName({ setup }, name, seat) {
  return name === null ? setup.botNames[seat] : name || gettext("Former member");
}

/**
 * The viewer sits at the bottom, and play runs counter-clockwise.
 * @param {number} seat
 * @param {number | null} viewer
 * @param {number} seats Three leave the top free, and five put two there.
 */
export function placeOf(seat, viewer, seats) {
  const turns = (seat - (viewer ?? 0) + seats) % seats;
  if (turns === 0) return "bottom";
  if (turns === 1) return "right";
  return turns === seats - 1 ? "left" : "top";
}
