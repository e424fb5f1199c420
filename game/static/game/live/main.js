/** The one socket of a page that is no table. */

import { Connection } from "../table/connection.js";
import { HeldSeat } from "./held-seat.js";
import { keepPartsLive } from "./parts.js";
import { Watching, topicsWanted } from "./watching.js";

const SILENCE_LIMIT = 15_000;

const link = document.getElementById("held-seat");
const heldSeat = link instanceof HTMLAnchorElement ? new HeldSeat(link) : null;
const offline = document.getElementById("offline");
let isLeaving = false;

function connect() {
  const isMember = document.getElementById("alert") !== null;
  const path = heldSeat?.path ?? (isMember ? "/inbox/" : "/");
  const watching = new Watching((message) => connection.send(message));
  const connection = new Connection(path, heldSeat?.silenceLimit ?? SILENCE_LIMIT, {
    opened() {
      watching.opened();
      restIfUnseen();
    },
    received(frame) {
      offline?.toggleAttribute("hidden", true);
      if (frame.type === "changed") watching.take(frame);
      if (frame.type === "table") heldSeat?.take(frame);
      if (frame.type === "seated") dispatchEvent(new CustomEvent("seated", { detail: frame }));
    },
    dropped() {
      offline?.toggleAttribute("hidden", isLeaving);
    },
    // The form that is on its way may be what ended the login, and another page may hold a draft.
    turnedAway() {
      if ((offline || heldSeat) && !isLeaving) location.reload();
    },
  });
  // A member has only so many sockets, and tabs in the background must not push out a table's.
  const restIfUnseen = () => heldSeat || topicsWanted().length || connection.rest();
  document.addEventListener("visibilitychange", restIfUnseen);
}

addEventListener("submit", (sending) => (isLeaving = !sending.defaultPrevented));
addEventListener("pageshow", () => (isLeaving = false));
keepPartsLive();
document.addEventListener("DOMContentLoaded", connect); // By then every script listens.
