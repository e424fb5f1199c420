/** The panel after a deal, and after the match. */

/** @import {Child} from "../dom.js" */
/** @import {MatchView, SheetRow, State} from "../types.js" */

import { button, byId, classes, h } from "../dom.js";
import { SEATS, nameInMatch, remaining } from "../state.js";
import { gettext, minus, seconds, suitName } from "../words.js";
import { sheet } from "./sheet.js";

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function result(state, view) {
  const row = view.sheet.at(-1);
  if (!row || view.deal?.phase !== "done") return null;
  const summary = dealSummary(state, row);
  const scores = [summary && h("p", {}, summary), sheet(state, view)];
  const style = classes(
    "result paper",
    state.trickShownUntil > 0 && row.surrendered_by === null && "after-trick",
  );
  const { standings } = view;
  if (!standings) {
    const count = seconds(remaining(view.next_deal_in ?? 0, state.matchAt));
    return h(
      "section",
      { class: style },
      h("h2", {}, gettext("Deal %(number)s is over", { number: view.deal_index + 1 })),
      scores,
      h("p", { class: "help" }, gettext("The next deal starts in %(count)s s.", { count })),
    );
  }
  const won = view.seat !== null && standings.places[view.seat] === 1;
  return h(
    "section",
    { class: style },
    h(
      "div",
      {},
      h("h2", {}, won ? gettext("You won the match!") : gettext("The match is over")),
      places(state, view, standings),
      whatNext(state),
      recordLink(state, gettext("Download the match record")),
    ),
    h("div", {}, scores),
  );
}

/**
 * @param {State} state
 * @param {string} label
 */
export function recordLink({ room }, label) {
  const { match } = room.table;
  return match && h("a", { href: match.record_url, download: "", "data-action": "record" }, label);
}

export function lobbyLink() {
  return h(
    "a",
    { class: "button", href: byId("home").getAttribute("href") },
    gettext("Back to the lobby"),
  );
}

/**
 * @param {State} state
 * @param {SheetRow} row
 */
function dealSummary(state, { declarer, trump, bids, tricks, surrendered_by }) {
  if (surrendered_by !== null) {
    return gettext("%(name)s surrendered.", { name: nameInMatch(state, surrendered_by) });
  }
  if (declarer === null || trump === null) return null;
  return gettext("%(name)s declared %(contract)s in %(suit)s, and took %(won)s.", {
    name: nameInMatch(state, declarer),
    contract: String(bids[declarer]),
    suit: suitName(trump),
    won: tricks[declarer],
  });
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {NonNullable<MatchView["standings"]>} standings
 */
function places(state, view, { places, forfeits }) {
  const rows = SEATS.toSorted((a, b) => places[a] - places[b]).map((seat) =>
    h(
      "li",
      { class: classes(places[seat] === 1 && "first"), "data-position": seat },
      h("strong", {}, `${places[seat]}.`),
      h("span", { class: "name" }, nameInMatch(state, seat)),
      forfeits.includes(seat) && h("small", {}, gettext("Forfeited")),
      state.room.table.seats[seat]?.wants_rematch &&
        h("small", { class: "accepted" }, `✓ ${gettext("Plays again")}`),
      h("strong", {}, minus(view.totals[seat])),
    ),
  );
  return h("ol", { class: "places" }, rows);
}

/**
 * @param {State} state
 * @returns {Child[]}
 */
function whatNext({ room: { seat, table }, roomAt }) {
  if (seat === null || table.status !== "finished") return [lobbyLink()];
  const accepted = table.seats[seat]?.wants_rematch ?? false;
  const count =
    table.rematch_closes_in === null ? null : seconds(remaining(table.rematch_closes_in, roomAt));
  return [
    h(
      "div",
      { class: "button-row" },
      button("rematch", gettext("Play again"), "primary", { "aria-disabled": accepted }),
      button("stand", gettext("Back to the lobby")),
    ),
    count !== null &&
      h(
        "p",
        { class: "help" },
        accepted
          ? gettext("Waiting for the others: %(count)s s", { count })
          : gettext("Your seat is kept for %(count)s s more.", { count }),
      ),
  ];
}
