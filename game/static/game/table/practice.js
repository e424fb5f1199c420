/** Help at a solo table: a hint, a move taken back, and the coach, who is a hint on every turn. */

/** @import {Session} from "./session.js" */
/** @import {Help, MatchView, State} from "./types.js" */

import { playableMoves, shownMatch } from "./state.js";
import { recall, remember } from "./storage.js";
import { hasCome, redrawAt } from "./time.js";

const COACH_KEY = "batak.coach";
// A hint is a task, which may be lost, and the expert may not be ready yet.
const ASK_AGAIN_AFTER = 5000;

/** The code of one match, so that a coach who was forgotten spoils no other. */
let coachedMatch = recall(COACH_KEY, "");
/** The match that the player has agreed will not count. */
let agreedTo = "";
let asked = { turn: "", at: 0, isAnswered: false };

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function isPlayingSolo({ setup }, { seat, phase }) {
  return setup.kind === "practice" && seat !== null && phase !== "finished";
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function isPractising(state, view) {
  return isPlayingSolo(state, view) && !state.setup.competition;
}

/**
 * Not while a move is on its way, or it would be unclear which one is meant.
 * @param {State} state
 * @param {MatchView} view
 */
export function canUndo({ pending }, { practice }) {
  return Boolean(practice?.can_undo) && !pending;
}

/**
 * It stays on through a reload. The table's next match counts again, so it starts without.
 * @param {State} state
 */
export function isCoachOn({ match }) {
  return coachedMatch === match?.match;
}

/**
 * The first time in a practice match, it says what that costs. A challenge counts with hints too.
 * @param {Session} session
 * @param {Help} help
 */
export function askForHelp(session, help) {
  const { state } = session;
  const label = state.room.table.match;
  if (help === "coach") state.panel = null;
  const isAgreed = label?.helped || label?.code === agreedTo || isCoachOn(state);
  if (isAgreed || state.setup.competition) acceptHelp(session, help);
  else state.confirming = help;
}

/**
 * @param {Session} session
 * @param {Help} help
 */
export function acceptHelp(session, help) {
  const { state } = session;
  if (!state.match) return;
  state.confirming = null;
  agreedTo = state.match.match;
  if (help === "coach") {
    coachedMatch = isCoachOn(state) ? "" : agreedTo;
    remember(COACH_KEY, coachedMatch);
  } else {
    session.request({ type: help, step: state.match.view.step });
  }
}

/**
 * A hint that the player has closed stays closed for that turn.
 * @param {Session} session
 */
export function askTheCoach({ state, connection }) {
  const view = shownMatch(state);
  if (!view || !isCoachOn(state) || view.paused || playableMoves(state, view).length === 0) return;
  const turn = `${coachedMatch} ${view.step}`;
  if (asked.turn !== turn) asked = { turn, at: -Infinity, isAnswered: false };
  asked.isAnswered ||= state.hint !== null;
  if (asked.isAnswered || !hasCome(asked.at + ASK_AGAIN_AFTER)) return;
  if (!connection.send({ type: "hint", step: view.step })) return;
  asked.at = performance.now();
  redrawAt(asked.at + ASK_AGAIN_AFTER);
}
