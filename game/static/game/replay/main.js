/** The replay's page. The table's own parts draw each position. */

/** @import {Place, Replay, Stride} from "./types.js" */

import { byId, h, patch } from "../table/dom.js";
import { movingCards } from "../table/effects/motion.js";
import { fitting } from "../table/layout.js";
import { shownHands } from "../table/parts/cards.js";
import { felt } from "../table/parts/felt.js";
import { notes } from "../table/parts/sheet.js";
import { panelButton } from "../table/parts/tools.js";
import { initialState } from "../table/state.js";
import { toast } from "../table/toast.js";
import { gettext } from "../table/words.js";
import { listenToKeys, listenToSwipes } from "./gestures.js";
import { markCards, noteAt, notePanel } from "./notes.js";
import { caption, markTrick, stepper, tool } from "./parts.js";
import { fromFragment, step, toFragment } from "./places.js";
import { movesMade, viewAt } from "./view.js";

// Browsers limit how often the address may change, and a held key is faster.
const ADDRESS_DELAY = 150;

const root = byId("table");
const state = initialState(JSON.parse(byId("setup").textContent ?? ""));
/** @type {Replay} */
const replay = JSON.parse(byId("replay").textContent ?? "");
const { deals } = replay;
let { place, seat } = fromFragment(deals, location.hash, replay.seat);
let addressTimer = 0;

function draw() {
  fitting(drawPosition);
}

function drawPosition() {
  const view = viewAt(replay, place, seat, state.room.table.match?.names ?? []);
  const moves = movesMade(deals, place);
  const last = deals[place.deal].positions[place.move].after;
  const isTrickComplete = last?.move.startsWith("play") && view.deal.trick.length === 0;
  state.trickShownUntil = isTrickComplete ? Infinity : 0;

  const baize = felt(state, view, shownHands(state, view), caption(state, view, last));
  markTrick(baize, moves);
  const note = noteAt(replay, place);
  if (note) markCards(baize, note);
  const side = h("div", { class: "side" }, notes(state, view));
  patch(byId("stage"), [baize, stepper(deals, place), side, note && notePanel(note)]);
  patch(byId("tools"), [
    tool("turn", gettext("Turn the table")),
    tool("link", gettext("Copy a link to this position")),
    panelButton(state, "notes", gettext("Score sheet")),
  ]);
  Object.assign(root.dataset, { seat, phase: view.phase, position: toFragment(place, seat) });
}

/** @param {string} action */
function act(action) {
  const [way, stride] = action.split("-");
  const from = place;
  if (way === "next" || way === "previous") {
    place = step(deals, place, /** @type {Stride} */ (stride), way === "next" ? 1 : -1) ?? place;
  }
  if (action === "first") place = { deal: 0, move: 0 };
  if (action === "last") place = lastPlace();
  if (action === "turn") seat = (seat + 1) % replay.ending.seats;
  if (action === "link") copyLink();
  if (action === "close") state.panel = null;
  if (action === "notes" || action === "last-trick") {
    state.panel = state.panel === action ? null : action;
  }
  if (action === "next-move" && place.deal === from.deal) movingCards(draw);
  else draw();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, ADDRESS_DELAY);
}

/** @returns {Place} */
function lastPlace() {
  const deal = deals.length - 1;
  return { deal, move: deals[deal].positions.length - 1 };
}

function updateAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", toFragment(place, seat));
}

async function copyLink() {
  updateAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    toast(gettext("The link is copied."), "good");
  } catch {
    // There is no clipboard without HTTPS.
    toast(gettext("Copy the link from the address bar."), "good");
  }
}

root.addEventListener("click", ({ target }) => {
  const action = target instanceof Element && target.closest("button")?.dataset.action;
  if (action) act(action);
});
addEventListener("hashchange", ({ newURL }) => {
  ({ place, seat } = fromFragment(deals, new URL(newURL).hash, seat));
  draw();
  updateAddress();
});
addEventListener("resize", draw);
listenToKeys(act);
listenToSwipes(root, act);
draw();
