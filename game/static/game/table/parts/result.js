/** The panel after a deal, and after the match. */

/** @import {Child} from "../dom.js" */
/** @import {MatchView, SheetRow, State} from "../types.js" */

import { button, byId, classes, h } from "../dom.js";
import { SEATS, isTrickLingering, nameInMatch, remaining } from "../state.js";
import { gettext, gold, minus, ratingText, seconds, signed, suitName } from "../words.js";
import { fairnessButton } from "./fairness.js";
import { sheet } from "./sheet.js";

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function result(state, view) {
  const row = view.sheet.at(-1);
  if (!row || view.deal?.phase !== "done") return null;
  const summary = dealSummary(state, row);
  const scores = [
    summary && h("p", {}, summary),
    sheet(state, view, view.sheet.length),
    fairnessButton(state),
  ];
  const panel = {
    class: classes("result paper", isTrickLingering(state) && "held-back"),
    tabindex: 0,
    "aria-labelledby": "result-title",
  };
  const { standings } = view;
  if (!standings) {
    const count = seconds(remaining(view.next_deal_in ?? 0, state.matchAt));
    return h(
      "section",
      panel,
      h("h2", { id: "result-title" }, dealTitle(view)),
      scores,
      h("p", { class: "help" }, gettext("The next deal starts in %(count)s s.", { count })),
    );
  }
  return h(
    "section",
    panel,
    h(
      "div",
      {},
      h("h2", { id: "result-title" }, matchTitle(view)),
      places(state, view, standings),
      whatNext(state),
      matchLinks(state),
    ),
    h("div", {}, scores),
  );
}

/** @param {MatchView} view */
export function dealTitle({ deal_index }) {
  return gettext("Deal %(number)s is over", { number: deal_index + 1 });
}

/** @param {MatchView} view */
export function matchTitle({ seat, standings }) {
  const won = seat !== null && standings?.places[seat] === 1;
  return won ? gettext("You won the match!") : gettext("The match is over");
}

/** @param {State} state */
function matchLinks(state) {
  const { table } = state.room;
  if (!table.match) return null;
  return h(
    "p",
    { class: "match-links" },
    h("a", { href: table.match.url, "data-action": "match" }, gettext("Replay and review")),
    recordLink(state, gettext("Download the match record")),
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
  const rows = [...SEATS]
    .sort((a, b) => places[a] - places[b])
    .map((seat) =>
      h(
        "li",
        { class: classes(places[seat] === 1 && "first"), "data-position": seat },
        h("strong", { class: "medal" }, places[seat]),
        h("span", { class: "name" }, nameInMatch(state, seat)),
        forfeits.includes(seat) && h("small", {}, gettext("Forfeited")),
        state.room.table.seats[seat]?.wants_rematch &&
          h("small", { class: "accepted" }, `✓ ${gettext("Plays again")}`),
        h("strong", { class: "total" }, minus(view.totals[seat])),
        winnings(state, seat),
      ),
    );
  return h("ol", { class: "places" }, rows);
}

/**
 * The gold that a member won or lost, and their new rating.
 * @param {State} state
 * @param {number} seat
 */
function winnings({ room: { table } }, seat) {
  const [won, rating] = [table.match?.gold[seat] ?? null, table.match?.ratings[seat]];
  if (won === null) return null;
  const sign = won > 0 ? "+" : won < 0 ? "−" : "";
  return h(
    "span",
    { class: "winnings" },
    h("b", { class: classes("gold", won < 0 && "lost") }, `${sign}${gold(won)}`),
    rating &&
      gettext("Rating %(rating)s (%(change)s)", {
        rating: ratingText(rating),
        change: signed(rating.change ?? 0),
      }),
  );
}

/**
 * @param {State} state
 * @returns {Child[]}
 */
function whatNext({ room: { seat, table }, roomAt, tableMovedOn }) {
  if (tableMovedOn) return [button("catch-up", gettext("See the table")), lobbyLink()];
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
