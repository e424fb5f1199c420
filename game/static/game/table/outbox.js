/** What was asked of the server and is not answered yet. A dead network swallows it silently. */

/** @import {Frame, MatchView, State} from "./types.js" */

import { wasTakenBack } from "./state.js";
import { toast } from "./toast.js";
import { gettext, moveName } from "./words.js";

// These are answered by `done`, and all others by the next state of the table or the match.
const ACKNOWLEDGED = /^(say|emoji|phrase|block|report)/;

export class Outbox {
  /** @type {Set<string>} By type. */
  #unanswered = new Set();

  /** @param {object} message */
  add(message) {
    this.#unanswered.add(Reflect.get(message, "type"));
  }

  /** @param {Frame} frame */
  take(frame) {
    for (const type of this.#unanswered) {
      const answers =
        frame.type === "done" || frame.type === "refused"
          ? (frame.request ?? type) === type
          : !ACKNOWLEDGED.test(type);
      if (answers) this.#unanswered.delete(type);
    }
  }

  /** Nothing goes again by itself, since its first copy may have arrived. */
  tellOfLoss() {
    if (this.#unanswered.has("say")) {
      toast(gettext("The connection broke, and your message may not have been sent."), "note");
    } else if (this.#unanswered.size > 0) {
      toast(gettext("The connection broke, and your last tap may not have been sent."), "note");
    }
    this.#unanswered.clear();
  }
}

/**
 * Says so if the game went on without the player: their move never arrived, or their time ran out.
 * @param {MatchView} before
 * @param {MatchView} view
 * @param {State["pending"]} sent The move that was on its way before this view, and is no longer.
 */
export function tellOfMissedTurn(before, view, sent) {
  const { seat, deal } = view;
  if (seat === null || !deal || !before.deal || wasTakenBack(before, view)) return;
  const isSameDeal = view.deal_index === before.deal_index;
  const timedOut = view.players[seat].timeouts > before.players[seat].timeouts;
  if (sent && (isSameDeal ? !shows(view, sent.move) : timedOut)) {
    const values = { move: moveName(sent.move) };
    toast(gettext("Your move (%(move)s) did not arrive in time.", values), "note");
  } else if (timedOut) {
    toast(gettext("Your time ran out, so the clock played for you."), "note");
  }
}

/**
 * @param {MatchView} view
 * @param {string} move The viewer's.
 */
function shows({ seat, deal }, move) {
  const [verb, value] = move.split(" ");
  if (!deal) return false;
  if (verb === "play") return deal.plays.some(([, card]) => card === value);
  if (verb === "bury") return deal.buried.includes(value);
  if (verb === "trump") return deal.trump === value;
  const bid = verb === "pass" ? null : Number(value);
  return deal.calls.some((call) => call[0] === seat && call[1] === bid);
}
