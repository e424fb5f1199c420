/** How a deal or a match came out: in words, and place by place. */

/** @import {MatchView, SheetRow, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { nameInMatch } from "../state.js";
import { gettext, gold, minus, ratingText, signed, suitName } from "../words.js";
import { sum } from "./sheet.js";

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {SheetRow} row
 */
export function contractSummary(state, view, { declarer, trump, bids, tricks, forced }) {
  if (declarer === null || trump === null) return null;
  const side = view.sides.find((seats) => seats.includes(declarer)) ?? [];
  const values = {
    name: nameInMatch(state, declarer),
    contract: String(bids[declarer]),
    suit: suitName(trump),
    won: sum(side.map((seat) => tricks[seat])),
  };
  const contract = forced
    ? gettext("All passed, so %(name)s had to play for %(contract)s in %(suit)s.", values)
    : gettext("%(name)s declared %(contract)s in %(suit)s.", values);
  const taken =
    side.length > 1
      ? gettext("The pair's tricks: %(won)s.", values)
      : gettext("Tricks taken: %(won)s.", values);
  return `${contract} ${taken}`;
}

/**
 * Who surrendered or left in a deal.
 * @param {State} state
 * @param {MatchView} view
 * @param {number} index
 */
export function departures(state, view, index) {
  const { surrendered_by, left } = view.sheet[index];
  const lines = left.map((seat) => {
    const name = nameInMatch(state, seat);
    if (!view.players[seat].deserted) return gettext("%(name)s left the match.", { name });
    return seat === state.room.played
      ? gettext("You were offline, and not back in time. That counts as leaving.")
      : gettext("%(name)s did not come back in time, which counts as leaving.", { name });
  });
  if (surrendered_by === null) return lines;
  const name = nameInMatch(state, surrendered_by);
  const side = view.sides.find((seats) => seats.includes(surrendered_by)) ?? [];
  const tookPartner = state.room.table.stake > 0 && side.length > 1;
  const surrender = tookPartner
    ? gettext("%(name)s surrendered, so their pair forfeits.", { name })
    : gettext("%(name)s surrendered.", { name });
  return [...lines, surrender];
}

/**
 * Those that explain a match's places, each with its deal. The sheet has the other surrenders.
 * @param {State} state
 * @param {MatchView} view
 */
export function departuresInMatch(state, view) {
  return view.sheet.flatMap(({ left }, index) => {
    const isOfNote = state.room.table.stake > 0 || index === view.deal_index;
    const lines = departures(state, view, index).slice(0, isOfNote ? undefined : left.length);
    if (view.sheet.length === 1) return lines;
    return lines.map((what) => gettext("Deal %(number)s: %(what)s", { number: index + 1, what }));
  });
}

/**
 * A seat that forfeits has no medal, whichever place its points or its partner hold.
 * @param {State} state
 * @param {MatchView} view
 * @param {NonNullable<MatchView["standings"]>} standings
 */
export function places(state, view, { places, forfeits }) {
  const { table } = state.room;
  /** @param {number} seat */
  const rank = (seat) => places[seat] + (forfeits.includes(seat) ? view.seats : 0);
  const order = view.sides.flat().sort((a, b) => rank(a) - rank(b));
  const rows = order.map((seat) => {
    const forfeited = forfeits.includes(seat);
    return h(
      "li",
      { class: classes(rank(seat) === 1 && "first"), "data-position": seat },
      h("strong", { class: "medal" }, forfeited ? "–" : places[seat]),
      h("span", { class: "name" }, nameInMatch(state, seat)),
      forfeited && h("small", { class: "lost" }, gettext("Forfeited")),
      table.seats[seat]?.wants_rematch &&
        table.seats[seat].name === table.match?.names[seat] &&
        h("small", { class: "accepted" }, `✓ ${gettext("Plays again")}`),
      h("strong", { class: "total" }, minus(view.totals[seat])),
      winnings(state, seat),
    );
  });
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
