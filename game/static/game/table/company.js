/** People at other tables, who are offered to a player for as long as they wait for company. */

/** @import {State} from "./types.js" */

import { whenChanged } from "../live/watching.js";
import { button, byId, h } from "./dom.js";
import { isSecondTap } from "./taps.js";
import { toast } from "./toast.js";
import { gettext } from "./words.js";

/** @typedef {{who: string, terms: string, url: string}} Offer */

let hasCalledFriends = false;

/** Whether the site has called friends to this table, who may be on their way. */
export function friendsAreCalled() {
  return hasCalledFriends;
}

export class Company {
  /** @type {Offer[]} */
  #offers = [];

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    byId("seat-offers").addEventListener("click", goOver);
    whenChanged("#seat-offers", (value) => this.#take(JSON.parse(value || "{}")));
    addEventListener("pageshow", () => byId("table").classList.remove("going-over"));
  }

  /** Watches for as long as there could be an offer, and gives a row for each. */
  rows() {
    const { dataset } = byId("seat-offers");
    if (mayBeOffered(this.state)) {
      dataset.watch ??= `offers:${location.pathname.split("/").at(-2)}`;
    } else {
      delete dataset.watch;
      this.#offers = [];
    }
    const room = this.state.room.table.status === "waiting" ? Infinity : 1;
    return this.state.offline ? [] : this.#offers.slice(0, room).map(row);
  }

  /**
   * One that still stands keeps its place, so that no other comes under the finger.
   * @param {{offers?: Offer[], friends_called?: boolean}} news
   */
  #take({ offers = [], friends_called = false }) {
    const urls = [...this.#offers, ...offers].map(({ url }) => url);
    this.#offers = offers.sort((a, b) => urls.indexOf(a.url) - urls.indexOf(b.url));
    hasCalledFriends = friends_called;
  }
}

/**
 * It only spares the server a look. The server decides who is offered anything.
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
