/** The page's conversation with the server. */

/** @import {Frame, HintFrame, MatchFrame, RefusedFrame, State} from "./types.js" */

import { takeTalk } from "./chat.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Witness } from "./fairness/witness.js";
import { countMismatches } from "./parts/fairness.js";
import { takeMatch, takeTable } from "./state.js";
import { clearToast, toast } from "./toast.js";
import { gettext, moveName } from "./words.js";

export class Session {
  /** Until a new socket's first view, which shows whether the pending move arrived. */
  #resyncing = true;
  #leaving = false;
  /** @type {object[]} Asked for while the first socket was still opening. */
  #early = [];

  /**
   * @param {State} state
   * @param {() => void} changed
   */
  constructor(state, changed) {
    this.state = state;
    this.witness = new Witness((findings) => {
      if (countMismatches(findings) > countMismatches(state.findings))
        state.confirming = "fairness";
      state.findings = findings;
      queueMicrotask(changed);
    });
    if (state.match) this.witness.observe(state.match);
    const url = `${location.origin.replace(/^http/, "ws")}${location.pathname}socket/`;
    this.connection = new Connection(url, state.setup.silenceLimit, {
      opened: () => {
        this.#resyncing = true;
        for (const message of this.#early.splice(0)) this.connection.send(message);
      },
      received: (frame) => {
        state.offline = false;
        this.#receive(frame);
        changed();
      },
      dropped: () => {
        state.offline = true;
        state.chat.sending = null;
        this.#early = [];
        changed();
      },
    });
  }

  /**
   * A move outlives its socket: if the next one finds the same position, it is sent again.
   * @param {string} step
   * @param {string} move
   * @param {{automatic?: true}} [how] An automatic move is no sign that the player is there.
   */
  move(step, move, how = {}) {
    this.state.pending = { step, move, ...how };
    if (!this.#resyncing) this.connection.send({ type: "move", ...this.state.pending });
  }

  /**
   * @param {object} message
   * @returns {boolean} Whether it is on its way.
   */
  request(message) {
    if (this.connection.send(message)) return true;
    if (this.state.offline) toast(gettext("There is no connection. Try again in a moment."));
    else this.#early.push(message);
    return !this.state.offline;
  }

  /**
   * Goes to the lobby once the seat is given up.
   * @param {object} message
   */
  depart(message) {
    this.#leaving = !this.state.offline;
    this.request(message);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "table") {
      takeTable(this.state, frame);
      if (this.#leaving && frame.seat === null) byId("home").click();
    } else if (frame.type === "match") {
      this.#receiveMatch(frame);
    } else if (frame.type === "refused") {
      this.#receiveRefusal(frame);
    } else if (frame.type === "hint") {
      this.#receiveHint(frame);
    } else if (frame.type !== "ping") {
      takeTalk(this.state, frame);
    }
  }

  /** @param {HintFrame} frame */
  #receiveHint(frame) {
    const { match } = this.state;
    if (frame.match !== match?.match || frame.step !== match.view.step) return;
    if (!frame.move) return toast(gettext("The expert is not ready yet. Try again in a moment."));
    this.state.hint = frame;
    toast(gettext("The expert's choice: %(move)s", { move: moveName(frame.move) }), "good");
  }

  /** @param {RefusedFrame} frame */
  #receiveRefusal({ request, message, reason }) {
    if (reason === "salt_late") return this.witness.saltCameLate();
    // Without a request, it may be about anything that is still unanswered.
    if ((request ?? "say") === "say") this.state.chat.sending = null;
    if ((request ?? "move") === "move") this.state.pending = null;
    this.#leaving = false;
    toast(message);
  }

  /** @param {MatchFrame} frame */
  #receiveMatch(frame) {
    // "It is not your turn" must not outlast its truth.
    if (frame.view.deal?.legal.length && !this.state.match?.view.deal?.legal.length) clearToast();
    takeMatch(this.state, frame);
    if (this.#resyncing && this.state.pending) {
      this.connection.send({ type: "move", ...this.state.pending });
    }
    // On a new socket it goes again even unasked, or one that was lost would look replaced.
    const salt = this.witness.observe(frame);
    if (salt && (frame.view.shuffle.wants_salt || this.#resyncing)) {
      this.connection.send({ type: "salt", salt });
    }
    this.#resyncing = false;
  }
}
