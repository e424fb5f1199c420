/** The course of a lesson: a question, the learner's choice, and the server's reply played out. */

/** @import {MatchView, State} from "../table/types.js" */
/** @import {Outcome, Scene} from "./types.js" */

import { byId } from "../table/dom.js";
import { gettext } from "../table/words.js";

const CARD_PAUSE = 450;
const TRICK_PAUSE = 1100;
const QUICK_TRICK_PAUSE = 380;
const PATIENCE = 10_000;

export class Teacher {
  /** @type {"showing" | "asking" | "right" | "wrong" | "finished"} */
  phase = "showing";
  words = "";
  /** Why the last choice was not played. */
  objection = "";
  /** @type {string[]} The right ones so far. */
  #choices = [];

  /**
   * @param {State} state
   * @param {Scene} question
   * @param {() => void} changed
   */
  constructor(state, question, changed) {
    this.state = state;
    this.question = question;
    this.changed = changed;
  }

  /** Puts the question. After a wrong choice, that takes the choice back. */
  async ask() {
    const { views } = this.question;
    const shown = this.phase === "wrong" ? views.slice(-1) : views;
    await this.#play({ ...this.question, views: shown }, "asking");
  }

  /**
   * As a table's session has it, so that a card is chosen here just as it is there.
   * @param {string} step
   * @param {string} move With commas between the moves of a burial.
   */
  async move(step, move) {
    this.state.pending = { step, move };
    const outcome = await this.#send([...this.#choices, move]);
    this.state.pending = null;
    if (typeof outcome === "string") {
      this.objection = outcome;
      return this.#show(this.question.views[this.question.views.length - 1], false);
    }
    if (outcome.right) this.#choices.push(move);
    this.question = outcome.question ?? this.question;
    const verdict = outcome.question ? "right" : "finished";
    await this.#play(outcome.reply, outcome.right ? verdict : "wrong");
  }

  /**
   * @param {string[]} choices
   * @returns {Promise<Outcome | string>} Or what went wrong.
   */
  async #send(choices) {
    const body = new FormData(/** @type {HTMLFormElement} */ (byId("choice")));
    for (const choice of choices) body.append("choice", choice);
    const waiting = new AbortController();
    setTimeout(() => waiting.abort(), PATIENCE);
    try {
      const response = await fetch("", { method: "POST", body, signal: waiting.signal });
      // A login in another tab has changed the form's token.
      if (response.status === 403) location.reload();
      const answer = await response.json();
      return answer.refused ?? answer;
    } catch {
      return gettext("There is no connection. Try again in a moment.");
    }
  }

  /**
   * @param {Scene} scene
   * @param {Teacher["phase"]} phase The one that follows it.
   */
  async #play({ views, rest, words, mark }, phase) {
    this.phase = "showing";
    this.words = "";
    this.state.hint = null;
    const all = [...views, ...rest];
    let tricks = phase === "asking" ? Infinity : this.state.match?.view.deal?.winners.length;
    for (const [index, view] of all.entries()) {
      const isTaken = (view.deal?.winners.length ?? 0) > (tricks ?? 0);
      tricks = view.deal?.winners.length;
      this.#show(view, isTaken);
      if (index === all.length - 1) break;
      const pause = isTaken ? TRICK_PAUSE : CARD_PAUSE;
      await new Promise((on) => setTimeout(on, index < views.length ? pause : QUICK_TRICK_PAUSE));
    }
    this.phase = phase;
    this.words = words;
    this.state.hint = { type: "hint", match: "", step: "", move: null, cards: mark };
    this.#show(all[all.length - 1], this.state.trickShownUntil > 0);
  }

  /**
   * @param {MatchView} view
   * @param {boolean} isTaken Whether the trick that has just ended stays on the table.
   */
  #show(view, isTaken) {
    // Only a question offers moves. Its match is a new one, so no picked card is remembered.
    const deal = view.deal && { ...view.deal, legal: [] };
    const shown = this.phase === "asking" ? view : { ...view, deal };
    this.state.match = { type: "match", match: `lesson ${Date.now()}`, version: 0, view: shown };
    this.state.trickShownUntil = isTaken ? Infinity : 0;
    this.changed();
  }
}
