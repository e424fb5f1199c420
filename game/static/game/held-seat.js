/** While a player reads about their match, keeps their seat and shows any offer to play again. */

/** @import {TableFrame} from "./table/types.js" */

import { Connection } from "./table/connection.js";
import { byId } from "./table/dom.js";

const TICK = 250;

const link = /** @type {HTMLAnchorElement} */ (byId("held-seat"));
/** @type {TableFrame | null} */
let room = null;
let roomAt = 0;

function draw() {
  if (!room) return;
  const closesIn = room.table.rematch_closes_in;
  const left = Math.max(0, (closesIn ?? 0) - (performance.now() - roomAt));
  byId("held-seat-count").textContent = String(Math.ceil(left / 1000));
  const isAsked = closesIn !== null && !room.table.seats[room.seat ?? -1]?.wants_rematch;
  const news = room.seat === null ? "lost" : isAsked ? "asked" : "kept";
  for (const line of link.querySelectorAll("[data-news]")) {
    line.toggleAttribute("hidden", line.getAttribute("data-news") !== news);
  }
}

// The seat is its member's for as long as a socket of theirs answers the table's pings.
const url = `${link.href.replace(/^http/, "ws")}socket/`;
new Connection(url, Number(link.dataset.silenceLimit), {
  opened() {},
  dropped() {},
  received(frame) {
    if (frame.type !== "table") return;
    [room, roomAt] = [frame, performance.now()];
    if (frame.seat !== null && frame.table.status === "playing") link.click();
    if (frame.seat === null && link.dataset.competition === "tournament") link.click();
    draw();
  },
});
setInterval(draw, TICK);
