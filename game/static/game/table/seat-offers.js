/** Seats on offer on a table's page: a bot's, the next match's, one for gold, another table's. */

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {State} from "./types.js" */

import { Company } from "./company.js";
import { button, byId, h, patch } from "./dom.js";
import { signUpLink } from "./parts/result.js";
import { needsAccount } from "./state.js";
import { remaining } from "./time.js";
import { gettext, gold, seconds } from "./words.js";

export class SeatOffers {
  /** The version of the table at which this page last asked for the seat that it waits for. */
  #askedAt = -1;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.company = new Company(session.state);
  }

  update() {
    const { state } = this.session;
    const { next_up, table } = state.room;
    const onward = table.moved_to ?? backToTournament(state);
    if (onward) this.session.follow(onward);
    // The page asks, and not the server, so that nobody is seated who has gone meanwhile.
    if (next_up && table.on_offer.length && this.#askedAt < table.version && !state.offline) {
      this.#askedAt = table.version;
      this.session.request({ type: "sit" });
    }
    const company = this.company.rows();
    const way = state.room.seat === null ? wayToASeat : wayToGold;
    patch(byId("seat-offers"), company.length ? company : way(state));
  }
}

/**
 * For a page that slept through the start of the next round, which cleared its table, and for a
 * player whom the organiser removed.
 * @param {State} state
 */
function backToTournament({ room: { table, seat, played, barred }, setup }) {
  const isCleared = played !== null && seat === null && (barred || table.status !== "playing");
  return setup.competition === "tournament" && isCleared ? `${setup.competitionUrl}table/` : null;
}

/**
 * @param {State} state
 * @returns {Child[]}
 */
function wayToASeat(state) {
  const { room, setup, tableMovedOn } = state;
  const { table, barred, played, next_up } = room;
  if (barred || tableMovedOn || setup.kind === "practice" || setup.competition) return [];
  if (table.status === "closed") return [];
  if (needsAccount(state)) {
    return [say(gettext("Tables for gold are for members.")), signUpLink(state, "primary")];
  }
  const isPlaying = table.status === "playing";
  if (isPlaying && played !== null) return [];
  if (table.on_offer.length) {
    if (table.status === "waiting") return []; // Each chair has its button.
    const offer = isPlaying
      ? gettext("You can take a bot's seat now.")
      : gettext("The next match has a seat for you.");
    return [say(offer), button("sit", gettext("Sit down"), "primary")];
  }
  const isFull = table.seats.every((occupant) => occupant?.name);
  if (next_up) {
    const promise =
      isPlaying && !isFull
        ? gettext("Stay here, and you get a seat when this match ends.")
        : gettext("Stay here, and you get a seat when one is free.");
    return [say(promise), button("stop-waiting", gettext("Cancel"))];
  }
  if (isFull) return [];
  const wait = button("wait-for-seat", gettext("Wait for a seat"), "primary");
  return [isPlaying && say(gettext("You can play in the next match.")), wait];
}

/**
 * For one who practises until a table for gold is ready.
 * @param {State} state
 * @returns {Child[]}
 */
function wayToGold({ room: { table }, roomAt }) {
  if (table.awaited_stake === null) return [];
  if (table.call_ends_in === null) {
    const stake = gold(table.awaited_stake);
    return [say(gettext("We will call you when your table (%(stake)s) is ready.", { stake }))];
  }
  const count = seconds(remaining(table.call_ends_in, roomAt));
  const clock = h("span", { "aria-hidden": true }, ` ${count}`);
  return [
    h("p", { role: "status", class: "ready" }, gettext("Your table for gold is ready."), clock),
    button("sit-for-gold", gettext("Sit down"), "primary"),
  ];
}

/** @param {string} text */
function say(text) {
  return h("p", { role: "status" }, text);
}
