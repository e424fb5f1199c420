/** Puts the parts together, for whatever the table is doing now. */

/** @import {MatchView, State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { SEATS, nameInMatch, playableMoves, shownMatch } from "../state.js";
import { gettext } from "../words.js";
import { biddingLines, controls } from "./bidding.js";
import { hand, suitIcon, trick } from "./cards.js";
import { lobbyLink, result } from "./result.js";
import { seatPlate } from "./seats.js";
import { notes } from "./sheet.js";
import { waitingRoom } from "./waiting.js";

/** @param {State} state */
export function stage(state) {
  const offline =
    state.offline && h("p", { class: "offline", role: "status" }, gettext("Reconnecting…"));
  const view = shownMatch(state);
  if (!view) return [...withoutMatch(state), offline];
  return [
    felt(state, view),
    view.seat !== null && hand(state, view),
    result(state, view),
    view.phase !== "finished" && notes(state, view),
    offline,
  ];
}

/** @param {State} state */
export function tools(state) {
  const view = shownMatch(state);
  if (!view) {
    const canStand = state.room.seat !== null && state.room.table.status === "waiting";
    return [canStand && button("stand", gettext("Leave the table"), "quiet")];
  }
  if (view.phase === "finished") return [];
  return [
    view.surrender && button("surrender", gettext("Surrender"), "quiet"),
    button("notes", gettext("Score sheet"), "quiet", { "aria-expanded": state.notesOpen }),
    view.seat !== null && button("leave", gettext("Leave"), "quiet"),
  ];
}

/** @param {State} state */
function withoutMatch(state) {
  const { seat, table } = state.room;
  if (table.status === "waiting") return waitingRoom(state);
  const empty = h("div", { class: "felt" });
  if (table.status !== "closed" && (seat !== null || state.setup.spectators)) return [empty]; // The view is on its way.
  let reason = gettext("This table is closed to spectators.");
  if (state.lostSeat) reason = gettext("You have left this match.");
  if (table.status === "closed") reason = gettext("This table has closed.");
  return [empty, h("section", { class: "result paper" }, h("h2", {}, reason), lobbyLink())];
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function felt(state, view) {
  const { deal } = view;
  const bottom = view.seat ?? 0;
  const bidding = deal?.phase === "bid" || deal?.phase === "trump";
  const away = view.seat !== null && view.players[view.seat].away && view.phase !== "finished";
  const urgent = away || playableMoves(state, view).length > 0;
  return h(
    "div",
    { class: "felt" },
    h(
      "div",
      { class: "corner deal" },
      gettext("Deal"),
      h("strong", {}, `${view.deal_index + 1}/${view.terms.length}`),
    ),
    deal?.trump &&
      h(
        "div",
        { class: "corner trump", "data-key": "trump" },
        gettext("Trump"),
        h("strong", {}, suitIcon(deal.trump)),
      ),
    SEATS.filter((seat) => seat !== bottom).map((seat) => seatPlate(state, view, seat)),
    h(
      "div",
      { class: "centre" },
      deal && (bidding ? biddingLines(state, deal) : trick(state, view, deal)),
    ),
    deal && controls(state, view, deal),
    h(
      "div",
      { class: "own-row" },
      seatPlate(state, view, bottom),
      away && button("back", gettext("I'm back"), "primary"),
      h(
        "p",
        { class: classes("prompt", urgent && "urgent", away && "visually-hidden"), role: "status" },
        prompt(state, view),
      ),
    ),
  );
}

/**
 * Whose turn it is, in words.
 * @param {State} state
 * @param {MatchView} view
 */
function prompt(state, { deal, deal_index, terms, seat, players }) {
  if (!deal) return gettext("Shuffling…");
  if (deal.phase === "done") return "";
  if (seat !== null && players[seat].control === "stand_in") {
    const more = deal_index + 1 < terms.length ? gettext("The next one is yours.") : "";
    return `${state.setup.reasons.taken_over} ${more}`;
  }
  if (seat !== null && deal.to_move.includes(seat)) {
    if (deal.phase === "trump") return gettext("Name the trump suit.");
    if (deal.phase === "play") return gettext("Your turn: play a card.");
    return deal.sealed
      ? gettext("How many tricks will you take?")
      : gettext("Your turn: bid or pass.");
  }
  const turn =
    deal.phase === "bid" && deal.sealed
      ? gettext("Waiting for the bids.")
      : gettext("Turn: %(name)s", { name: nameInMatch(state, deal.to_move[0]) });
  return seat === null ? `${gettext("You are watching.")} ${turn}` : turn;
}
