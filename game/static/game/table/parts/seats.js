/** A seat during a match: who plays it, how they stand, and their clock. */

/** @import {MatchView, PlayerView, State} from "../types.js" */

import { classes, h } from "../dom.js";
import { nameInMatch, placeOf, remaining } from "../state.js";
import { callName, gettext, minus, seconds } from "../words.js";

const RUNNING_OUT = 5000;
const ROBOT =
  "M19 9h2v4h6a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H13a3 3 0 0 1-3-3V16a3 3 0 0 1 3-3h6zm-5 8v4h4v-4zm8 0v4h4v-4zm-7 7v2h10v-2z";

/** @param {string | null} memberName Null for a bot. */
export function avatar(memberName) {
  const face = memberName
    ? memberName[0].toLocaleUpperCase("tr")
    : h(
        "svg",
        { viewBox: "0 0 40 40" },
        h("path", { d: ROBOT, fill: "currentColor", "fill-rule": "evenodd" }),
      );
  return h("span", { class: classes("avatar", !memberName && "bot"), "aria-hidden": true }, face);
}

/**
 * @param {string} text
 * @param {"highlight" | "warning" | ""} [style]
 */
export function tag(text, style = "") {
  return h("span", { class: classes("tag", style) }, text);
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {number} seat
 */
export function seatPlate(state, view, seat) {
  const player = view.players[seat];
  const name = nameInMatch(state, seat);
  const time = player.clock && timeLeft(state, player.clock);
  const toMove = view.deal?.to_move.includes(seat) ?? false;
  return h(
    "div",
    {
      class: classes("seat", toMove && "to-move"),
      "data-key": seat,
      "data-position": seat,
      "data-place": placeOf(seat, view.seat),
    },
    time ? clock(time) : avatar(player.control === "member" ? name : null),
    h(
      "div",
      { class: "about" },
      h("span", { class: "name", title: name }, name),
      tally(view, seat),
      h(
        "div",
        { class: "tags" },
        roleTags(state, view, seat),
        time?.isExtra && tag(gettext("Extra time"), "warning"),
        presenceTag(state, player),
      ),
    ),
  );
}

/**
 * Tricks won against the bid, and the total so far.
 * @param {MatchView} view
 * @param {number} seat
 */
function tally({ deal, totals }, seat) {
  const points = h("span", {}, gettext("%(points)s pts", { points: minus(totals[seat]) }));
  if (!deal || deal.phase === "bid") return h("div", { class: "tally" }, points);
  const [won, bid] = [deal.tricks_won[seat], deal.bids[seat]];
  const tricks = bid === null ? gettext("Won %(won)s", { won }) : `${won}/${bid}`;
  return h("div", { class: "tally" }, h("strong", {}, tricks), " ", points);
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {number} seat
 */
function roleTags(state, { deal, seat: viewer }, seat) {
  const isPartner = state.setup.partners && viewer !== null && placeOf(seat, viewer) === "top";
  const partner = isPartner && tag(gettext("Partner"));
  if (!deal) return [partner];
  const call = deal.calls.findLast(([caller]) => caller === seat);
  const bidding = deal.phase === "bid";
  return [
    partner,
    deal.dealer === seat && tag(gettext("Dealer")),
    deal.declarer === seat && tag(gettext("Declarer"), "highlight"),
    deal.bids[seat] === 0 && tag(gettext("Nil"), "highlight"),
    bidding && call && tag(callName(call[1]), call[1] === null ? "" : "highlight"),
    bidding && deal.sealed && !call && !deal.to_move.includes(seat) && tag(gettext("Has bid")),
  ];
}

/**
 * @param {State} state
 * @param {PlayerView} player
 */
function presenceTag(state, player) {
  if (player.takeover_in !== null) {
    const count = seconds(remaining(player.takeover_in, state.matchAt));
    return tag(gettext("Offline: %(count)s s", { count }), "warning");
  }
  if (player.control === "stand_in") return tag(gettext("Bot plays"), "warning");
  if (player.control === "left") return tag(gettext("Left; bot plays"), "warning");
  return player.away && tag(gettext("Away"), "warning");
}

/**
 * The ring runs down once for the turn, and again for any extra time.
 * @param {State} state
 * @param {NonNullable<PlayerView["clock"]>} clock
 */
function timeLeft(state, { ends_in, turn, extra }) {
  const total = remaining(ends_in, state.matchAt);
  const isExtra = extra > 0 && total <= extra;
  const left = isExtra ? total : Math.min(turn, total - extra);
  return { left, share: left / (isExtra ? extra : turn), isExtra };
}

/** @param {ReturnType<typeof timeLeft>} time */
function clock({ left, share, isExtra }) {
  const ring = h("circle", {
    cx: 20,
    cy: 20,
    r: 18,
    transform: "rotate(-90 20 20)",
    pathLength: 100,
    "stroke-dasharray": 100,
    "stroke-dashoffset": (100 * (1 - share)).toFixed(1),
  });
  return h(
    "span",
    {
      class: classes("avatar clock", (isExtra || left < RUNNING_OUT) && "running-out"),
      role: "timer",
    },
    h("svg", { viewBox: "0 0 40 40", "aria-hidden": true }, ring),
    seconds(left),
  );
}
