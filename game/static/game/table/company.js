/** People at other tables, who are offered to a player for as long as they wait for company. */

/** @import {State} from "./types.js" */

import { fetchText, Poll } from "../polling.js";
import { button, byId, h } from "./dom.js";
import { isSecondTap } from "./taps.js";
import { toast } from "./toast.js";
import { gettext } from "./words.js";

/** @typedef {{who: string, terms: string, url: string}} Offer */

const EVERY = 1500;

let hasCalledFriends = false;

/** Whether the site has called friends to this table, who may be on their way. */
export function friendsAreCalled() {
  return hasCalledFriends;
}

export class Company {
  /** @type {Offer[]} */
  #offers = [];
  #isAsking = false;
  #poll = new Poll(
    (signal) => this.#ask(signal),
    () => this.#show([]),
  );

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    byId("seat-offers").addEventListener("click", goOver);
    addEventListener("pageshow", () => byId("table").classList.remove("going-over"));
  }

  /** Asks for as long as there could be an offer, and gives a row for each. */
  rows() {
    const wasAsking = this.#isAsking;
    this.#isAsking = mayBeOffered(this.state);
    if (!this.#isAsking) this.#offers = [];
    else if (!wasAsking) this.#poll.now();
    const room = this.state.room.table.status === "waiting" ? Infinity : 1;
    return this.#offers.slice(0, room).map(row);
  }

  /** @param {AbortSignal} signal */
  async #ask(signal) {
    if (!this.#isAsking || document.hidden) return null;
    const text = await fetchText(`${location.pathname}offers/`, signal);
    if (text === null) return null;
    const { offers, friends_called = false } = JSON.parse(text);
    hasCalledFriends = friends_called;
    return this.#show(offers);
  }

  /**
   * One that still stands keeps its place, so that no other comes under the finger.
   * @param {Offer[]} offers
   */
  #show(offers) {
    const urls = [...this.#offers, ...offers].map(({ url }) => url);
    this.#offers = offers.sort((a, b) => urls.indexOf(a.url) - urls.indexOf(b.url));
    return EVERY;
  }
}

/**
 * It only spares the server a question. The server decides who is offered anything.
 * @param {State} state
 */
function mayBeOffered({ room: { seat, table }, setup, match }) {
  if (seat === null) return false;
  if (table.awaited_stake !== null) return table.call_ends_in === null;
  if (table.status === "waiting") return setup.kind === "public";
  const isAlone = table.seats.filter((occupant) => occupant?.name).length === 1;
  const hasBegun = Boolean(match?.view.deal_index || match?.view.deal?.plays.length);
  return setup.quick && table.status === "playing" && !table.stake && isAlone && !hasBegun;
}

/** @param {Offer} offer */
function row({ who, terms, url }) {
  return h(
    "div",
    { class: "company", "data-key": url },
    h("p", { role: "status" }, h("strong", {}, who), terms),
    button("go-over", gettext("Join them"), "primary", { "data-key": url }),
  );
}

/** @param {MouseEvent} click */
function goOver(click) {
  const control = click.target instanceof HTMLElement ? click.target.dataset : {};
  if (control.action !== "go-over" || !control.key) return;
  click.stopPropagation();
  if (isSecondTap(click)) return;
  if (!navigator.onLine) return toast(gettext("There is no connection. Try again in a moment."));
  byId("table").classList.add("going-over");
  const form = /** @type {HTMLFormElement} */ (byId("go-over"));
  form.action = control.key;
  form.submit();
}
