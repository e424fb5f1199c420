/** The score sheet, "yazboz". It has a column for each side: a seat, or a pair. */

/** @import {MatchView, SheetRow, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { nameInMatch } from "../state.js";
import { gettext, minus, signed } from "../words.js";
import { suitIcon } from "./art.js";
import { biddingLines } from "./bidding.js";
import { dealMark, fairnessButton } from "./fairness.js";
import { minusLabel, scorers, together } from "./minuses.js";
import { iconButton, turnSign } from "./tools.js";

/**
 * It scrolls by itself where it lacks room, and starts at its newest row.
 * @param {State} state
 * @param {MatchView} view
 * @param {number} length How many lines to rule. Those of deals to come stay blank.
 */
export function sheet(state, view, length) {
  const sides = columns(state, view);
  /** @param {number[]} side */
  const own = (side) => side.includes(view.seat ?? -1) && "own";
  const headings = sides.map((side) =>
    h("th", { scope: "col", class: classes(own(side)) }, heading(state, view, side)),
  );
  const rows = Array.from({ length }, (_, index) => {
    const row = view.sheet.at(index);
    const number = [`${index + 1} `, row?.trump && suitIcon(row.trump), dealMark(state, index)];
    const cells = sides.map((side) =>
      h("td", { class: classes(own(side)) }, row ? entry(state, view, index, side) : []),
    );
    return h("tr", {}, h("th", { scope: "row" }, number), cells);
  });
  const totals = sides.map((side) => {
    const total = view.totals[side[0]];
    return h("td", { class: classes(own(side), total < 0 && "minus") }, minus(total));
  });
  const corner = h(
    "th",
    { scope: "col" },
    h("span", { class: "visually-hidden" }, gettext("Deal")),
  );
  return h(
    "div",
    { class: "sheet-frame", tabindex: 0, role: "group", "aria-label": gettext("Score sheet") },
    h(
      "table",
      { class: "sheet", "data-key": length },
      h("thead", {}, h("tr", {}, corner, headings)),
      h("tbody", {}, rows),
      h(
        "tfoot",
        {},
        h("tr", {}, h("th", { scope: "row", "aria-label": gettext("Total") }, "="), totals),
      ),
    ),
  );
}

/**
 * Seats keep their order. A player's own pair comes first, and they come first in it.
 * @param {State} state
 * @param {MatchView} view
 */
function columns(state, view) {
  const own = ownPair(state, view);
  if (!own) return view.sides;
  const ownFirst = [...own].sort((a, b) => Number(b === view.seat) - Number(a === view.seat));
  return [ownFirst, ...view.sides.filter((side) => side !== own)];
}

/**
 * Whoever watches a replay is on nobody's side.
 * @param {State} state
 * @param {MatchView} view
 */
function ownPair({ setup }, { sides, seat }) {
  if (seat === null || setup.kind === "replay") return null;
  return sides.find((side) => side.length > 1 && side.includes(seat)) ?? null;
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {number[]} side
 */
function heading(state, view, side) {
  const names = side.map((seat) => nameInMatch(state, seat));
  const mark =
    side.every((seat) => view.forfeits.includes(seat)) &&
    h("small", { class: "minus" }, gettext("Forfeited"));
  if (side.length === 1) return [h("span", { class: "heading" }, inAColumn(names[0])), mark];
  const own = ownPair(state, view);
  let title = gettext("Pair %(number)s", { number: view.sides.indexOf(side) + 1 });
  if (own) title = own.includes(side[0]) ? gettext("Us") : gettext("Them");
  const partners = names.map((name) => h("span", {}, name));
  return [h("b", {}, title), mark || h("small", { class: "partners" }, partners)];
}

/**
 * Where a name such as a guest's needs two lines, its number stays whole on the second.
 * @param {string} name
 */
function inAColumn(name) {
  const [, word, number] = /^(\D+)(\d{4,})$/.exec(name) ?? [];
  return number ? [word, h("wbr", {}), number] : [name];
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {number} index
 * @param {number[]} side
 */
function entry(state, view, index, side) {
  const [row, bidders] = [view.sheet[index], scorers(view, side)];
  const points = sum(bidders.map(([seat]) => row.points[seat]));
  return [
    h("strong", { class: classes(points < 0 && "minus") }, signed(points)),
    h(
      "small",
      { class: "tricks" },
      bidders.map((seats) => tricksAgainstBid(row, seats)),
    ),
    ...bidders.map(([seat]) => minusLabel(state, view.minuses[index][seat])),
    side.some((seat) => row.left.includes(seat)) && h("small", { class: "why" }, gettext("Left")),
  ];
}

/**
 * @param {SheetRow} row
 * @param {number[]} seats
 */
function tricksAgainstBid({ tricks, bids, declarer }, seats) {
  const { won, bid } = together(seats, tricks, bids);
  const declared = seats.includes(declarer ?? -1);
  return h(
    "span",
    { class: classes(declared && "contract") },
    bid === null ? gettext("Won %(won)s", { won }) : `${won}/${bid}`,
    declared && h("span", { class: "visually-hidden" }, ` ${gettext("Declarer")}`),
  );
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * The running sheet and this deal's bidding: beside a wide table, and behind a button on a phone.
 * @param {State} state
 * @param {MatchView} view
 */
export function notes(state, view) {
  const { deal } = view;
  const bidding = deal && deal.calls.length > 0 && biddingLines(state, deal);
  return h(
    "aside",
    {
      class: classes("notes paper", state.panel === "notes" && "open"),
      "aria-label": gettext("Score sheet"),
    },
    h(
      "header",
      {},
      h("h2", {}, gettext("Score sheet")),
      state.panel === "notes" && turnSign(state),
      iconButton("close", gettext("Close"), { "data-action": "close" }),
    ),
    h("div", { class: "scores" }, sheet(state, view, view.deal_index + 1), fairnessButton(state)),
    bidding && h("div", { class: "calls", tabindex: 0 }, h("h3", {}, gettext("Bidding")), bidding),
  );
}
