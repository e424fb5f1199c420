/** While a player reads about their match, keeps their seat and shows any offer to play again. */

/** @import {TableFrame} from "../table/types.js" */

import { byId } from "../table/dom.js";

/** The seat is its member's for as long as a socket of theirs answers the table's pings. */
export class HeldSeat {
  #timer = 0;

  /** @param {HTMLAnchorElement} link To the table. */
  constructor(link) {
    this.link = link;
    this.path = link.pathname;
    this.silenceLimit = Number(link.dataset.silenceLimit);
  }

  /** @param {TableFrame} frame */
  take({ seat, table }) {
    const { link } = this;
    if (seat !== null && table.status === "playing") link.click();
    if (seat === null && link.dataset.competition === "tournament") link.click();
    const closesIn = table.rematch_closes_in;
    const isAsked = closesIn !== null && !table.seats[seat ?? -1]?.wants_rematch;
    const news = seat === null ? "lost" : isAsked ? "asked" : "kept";
    for (const line of link.querySelectorAll("[data-news]")) {
      line.toggleAttribute("hidden", line.getAttribute("data-news") !== news);
    }
    this.#countDown(performance.now() + (closesIn ?? 0));
  }

  /** @param {number} endsAt */
  #countDown(endsAt) {
    const left = Math.max(0, endsAt - performance.now());
    byId("held-seat-count").textContent = String(Math.ceil(left / 1000));
    clearTimeout(this.#timer);
    if (left) this.#timer = setTimeout(() => this.#countDown(endsAt), (left % 1000) + 1);
  }
}
