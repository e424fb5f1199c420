/** The page's conversation with the server. */

/** @import {Frame, HintFrame, MatchFrame, RefusedFrame, State, TableFrame} from "./types.js" */

import { Watching } from "../live/watching.js";
import { takeTalk } from "./chat.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Witness } from "./fairness/witness.js";
import { fetchAlert } from "./friends.js";
import { showNews } from "./news.js";
import { Outbox, tellOfMissedTurn } from "./outbox.js";
import { countMismatches } from "./parts/fairness.js";
import { takeMatch, takeTable, wouldHideResult } from "./state.js";
import { clearRefusal, toast } from "./toast.js";
import { gettext } from "./words.js";

export class Session {
  /** Until a new socket's first view, which shows whether the pending move arrived. */
  #resyncing = true;
  /** @type {object | null} The message that gives up the seat, until it is answered. */
  #departure = null;
  #isDepartureSent = false;
  #isFollowing = false;
  #outbox = new Outbox();
  /** @type {(TableFrame | MatchFrame)[]} Put off while the player reads their result. */
  #heldBack = [];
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
    this.watching = new Watching((message) => this.connection.send(message));
    this.connection = new Connection(location.pathname, state.setup.silenceLimit, {
      opened: () => {
        this.#resyncing = true;
        for (const message of this.#early.splice(0)) this.connection.send(message);
        this.watching.opened();
      },
      turnedAway: () => location.reload(), // The page says why.
      received: (frame) => {
        if (this.#isFollowing) return;
        state.offline = false;
        this.#outbox.take(frame);
        this.#receive(frame);
        changed();
      },
      dropped: () => {
        state.offline = true;
        state.chat.sending = null;
        this.#early = [];
        this.#outbox.tellOfLoss();
        this.#isDepartureSent = false;
        if (this.#departure) this.#sendDeparture();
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
    if (!this.connection.send(message)) {
      if (this.state.offline) {
        toast(gettext("There is no connection. Try again in a moment."));
        return false;
      }
      this.#early.push(message);
    }
    this.#outbox.add(message);
    return true;
  }

  /**
   * Goes to the lobby once the seat is given up. The wish outlives its socket, as a move does.
   * @param {object} message
   */
  depart(message) {
    this.#departure = message;
    this.#sendDeparture();
  }

  /**
   * To the table at which the member now sits. What this one says meanwhile is of no use.
   * @param {string} url
   */
  follow(url) {
    if (!this.#isFollowing) location.replace(url);
    this.#isFollowing = true;
  }

  /** From the result of a match to what its table has done since. */
  catchUp() {
    this.state.tableMovedOn = false;
    for (const frame of this.#heldBack.splice(0)) {
      if (frame.type === "table") takeTable(this.state, frame);
      else this.#receiveMatch(frame);
    }
  }

  #sendDeparture() {
    // The match that was to be left may have ended meanwhile.
    const isPlaying = this.state.room.table.status === "playing";
    const message = (isPlaying && this.#departure) || { type: "stand" };
    this.#isDepartureSent = this.connection.send(message);
    if (this.#isDepartureSent || !this.state.offline) return;
    toast(gettext("No connection. You will leave as soon as it is back."), "note");
  }

  /** @param {TableFrame} frame */
  #receiveTable(frame) {
    const { state } = this;
    if (!this.#departure && wouldHideResult(state, frame)) {
      state.tableMovedOn = true;
      this.#heldBack = [frame];
      return;
    }
    this.catchUp();
    takeTable(state, frame);
    if (this.#departure && frame.seat === null) this.#goOut();
    else if (this.#departure && !this.#isDepartureSent) this.#sendDeparture();
  }

  /** One who leaves a tournament's match is still in the tournament, and its page says so. */
  #goOut() {
    const { competition, competitionUrl } = this.state.setup;
    if (competition === "tournament") location.assign(competitionUrl);
    else byId("home").click();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "table") {
      this.#receiveTable(frame);
    } else if (frame.type === "match" && this.state.tableMovedOn) {
      this.#heldBack[1] = frame;
    } else if (frame.type === "match") {
      this.#receiveMatch(frame);
    } else if (frame.type === "refused") {
      this.#receiveRefusal(frame);
    } else if (frame.type === "hint") {
      this.#receiveHint(frame);
    } else if (frame.type === "seated") {
      if (frame.occasion === this.state.setup.competitionUrl) this.follow(frame.table);
    } else if (frame.type === "changed") {
      this.watching.take(frame);
    } else if (frame.type === "inbox") {
      fetchAlert();
    } else if (frame.type !== "ping") {
      if (frame.type === "sanctions") showNews(frame);
      takeTalk(this.state, frame);
    }
  }

  /** @param {HintFrame} frame */
  #receiveHint(frame) {
    const { match } = this.state;
    if (frame.match !== match?.match || frame.step !== match.view.step) return;
    if (!frame.move) return toast(gettext("The expert is not ready yet. Try again in a moment."));
    this.state.hint = frame;
    clearRefusal();
  }

  /** @param {RefusedFrame} frame */
  #receiveRefusal({ request, message, reason }) {
    if (reason === "salt_late") return this.witness.saltCameLate();
    // Without a request, it may be about anything that is still unanswered.
    if ((request ?? "say") === "say") this.state.chat.sending = null;
    if ((request ?? "move") === "move") this.state.pending = null;
    if (this.#isDepartureSent && /^(move|stand)$/.test(request ?? "move")) this.#departure = null;
    toast(message);
  }

  /** @param {MatchFrame} frame */
  #receiveMatch(frame) {
    const { match: before, pending } = this.state;
    if (frame.view.deal?.legal.length && !before?.view.deal?.legal.length) clearRefusal();
    takeMatch(this.state, frame);
    if (before) tellOfMissedTurn(before.view, frame.view, this.state.pending ? null : pending);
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
