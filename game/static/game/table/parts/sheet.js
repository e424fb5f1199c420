/** The score sheet, "yazboz". */

/** @import {MatchView, SheetRow, State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { SEATS, nameInMatch } from "../state.js";
import { gettext, minus, signed } from "../words.js";
import { suitIcon } from "./art.js";
import { biddingLines } from "./bidding.js";
import { dealMark, fairnessButton } from "./fairness.js";

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {number} length How many lines to rule. Those of deals to come stay blank.
 */
export function sheet(state, view, length) {
  /** @param {number} seat */
  const own = (seat) => seat === view.seat && "own";
  const names = SEATS.map((seat) =>
    h("th", { scope: "col", class: classes(own(seat)) }, h("span", {}, nameInMatch(state, seat))),
  );
  const rows = Array.from({ length }, (_, index) => {
    const row = view.sheet.at(index);
    const cells = SEATS.map((seat) =>
      h(
        "td",
        { class: classes(own(seat), row?.declarer === seat && "declarer") },
        row ? entry(row, seat) : [],
      ),
    );
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        `${index + 1} `,
        row?.trump && suitIcon(row.trump),
        dealMark(state, index),
      ),
      cells,
    );
  });
  const totals = SEATS.map((seat) =>
    h(
      "td",
      { class: classes(own(seat), view.totals[seat] < 0 && "minus") },
      minus(view.totals[seat]),
    ),
  );
  const totalLabel = state.setup.partners ? gettext("Pair's total") : gettext("Total");
  return h(
    "table",
    { class: "sheet", "aria-label": gettext("Score sheet") },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, h("span", { class: "visually-hidden" }, gettext("Deal"))),
        names,
      ),
    ),
    h("tbody", {}, rows),
    h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, totalLabel), totals)),
  );
}

/**
 * @param {SheetRow} row
 * @param {number} seat
 */
function entry(row, seat) {
  const [won, bid, points] = [row.tricks[seat], row.bids[seat], row.points[seat]];
  return [
    h("strong", { class: classes(points < 0 && "minus") }, signed(points)),
    h("small", {}, bid === null ? gettext("Won %(won)s", { won }) : `${won}/${bid}`),
    row.declarer === seat && h("span", { class: "visually-hidden" }, gettext("Declarer")),
    row.surrendered_by === seat && h("small", {}, gettext("Surrendered")),
    row.left.includes(seat) && h("small", {}, gettext("Left")),
  ];
}

/**
 * The running sheet and this deal's bidding: beside a wide table, and behind a button on a phone.
 * @param {State} state
 * @param {MatchView} view
 */
export function notes(state, view) {
  const { deal } = view;
  return h(
    "aside",
    {
      class: classes("notes paper", state.panel === "notes" && "open"),
      tabindex: 0,
      "aria-label": gettext("Score sheet"),
    },
    h("h2", {}, gettext("Score sheet")),
    sheet(state, view, view.terms.length),
    fairnessButton(state),
    deal && deal.calls.length > 0 && [h("h2", {}, gettext("Bidding")), biddingLines(state, deal)],
    button("notes", gettext("Close")),
  );
}
