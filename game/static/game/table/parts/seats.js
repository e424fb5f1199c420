/** A seat during a match: who plays it, how they stand, and their clock. */

/** @import {Clock} from "../clock.js" */
/** @import {DealView, MatchView, PlayerView, State} from "../types.js" */

import { timeLeft, urgency } from "../clock.js";
import { classes, h } from "../dom.js";
import { nameInMatch, placeOf } from "../state.js";
import { counter, remaining } from "../time.js";
import { callName, gettext, minus, seconds } from "../words.js";
import { drawing } from "./art.js";
import { arePartners, cardBacks } from "./cards.js";
import { bubble } from "./chat.js";
import { together } from "./minuses.js";
import { subjectButton } from "./subject.js";

/** @param {string | null | undefined} url None for a bot. */
export function avatar(url) {
  const face = url ? h("img", { src: url, alt: "" }) : drawing("bot", "face");
  return h("span", { class: classes("avatar", !url && "bot"), "aria-hidden": true }, face);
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
  const label = state.room.table.match;
  const { clock } = player;
  const isLiveOther = seat !== view.seat && state.setup.kind !== "replay";
  const toMove = view.deal?.to_move.includes(seat) ?? false;
  return h(
    "div",
    {
      class: classes(
        "seat",
        toMove && "to-move",
        view.deal?.dealer === seat && "dealer",
        view.sides[sideOf(view, view.seat ?? 0)].length > 1 &&
          sideOf(view, seat) === sideOf(view, view.seat ?? 0) &&
          "near-side",
      ),
      role: "group",
      "aria-label": name,
      "data-key": seat,
      "data-position": seat,
      "data-place": placeOf(seat, view.seat, view.seats),
    },
    h(
      "div",
      { class: "portrait" },
      view.deal && isLiveOther && cardBacks(view.deal, seat),
      avatar(player.control === "member" ? label?.avatars[seat] : null),
      clock && counter(() => dial(state, clock)),
    ),
    h(
      "div",
      { class: "about" },
      h("span", { class: "name", title: name }, name),
      tally(view, seat),
    ),
    // The most telling comes first, as a small screen shows no more than one or two.
    h(
      "div",
      { class: "tags" },
      clock && urgency(state, clock).isExtra && tag(gettext("Extra time"), "warning"),
      view.forfeits.includes(seat) && tag(gettext("Forfeited"), "warning"),
      presenceTag(state, player),
      roleTags(view, seat),
    ),
    isLiveOther && subjectButton(label?.names[seat] ?? null),
    bubble(state, seat),
  );
}

/**
 * The seat's call, or later its tricks against its bid, and the total so far.
 * @param {MatchView} view
 * @param {number} seat
 */
function tally(view, seat) {
  const { deal, totals } = view;
  // Where a contract is the pair's, so are the tricks that count towards it.
  const seats = view.pair_points_shared ? view.sides[sideOf(view, seat)] : [seat];
  const points = h(
    "span",
    {},
    minus(totals[seat]),
    h("span", { class: "unit" }, ` ${gettext("pts")}`),
  );
  return h("div", { class: "tally" }, deal && standing(deal, seat, seats), points);
}

/**
 * @param {DealView} deal
 * @param {number} seat
 * @param {number[]} seats
 */
function standing({ phase, calls, bids, tricks_won }, seat, seats) {
  if (phase === "bid") {
    const call = calls.filter(([caller]) => caller === seat).pop();
    return call && h("strong", { class: "call" }, callName(call[1]));
  }
  const { won, bid } = together(seats, tricks_won, bids);
  if (bid === null) return h("strong", {}, gettext("Won %(won)s", { won }));
  const spoken = gettext("Bid %(bid)s, won %(won)s", { bid, won });
  return h("strong", { role: "img", "aria-label": spoken }, `${won}/${bid}`);
}

/**
 * @param {MatchView} view
 * @param {number} seat
 */
function roleTags(view, seat) {
  const { deal, seat: viewer } = view;
  if (!deal) return [partnerTag(view, seat)];
  const hasSealedBid = deal.phase === "bid" && deal.sealed && !deal.to_move.includes(seat);
  const choosesForPartner = deal.chooser === seat && !deal.to_move.includes(seat);
  return [
    choosesForPartner && tag(gettext("Choosing"), "highlight"),
    deal.declarer === seat && tag(gettext("Declarer"), "highlight"),
    deal.open_hand === seat && tag(gettext("Open hand")),
    deal.bids[seat] === 0 && tag(gettext("Nil"), "highlight"),
    hasSealedBid && seat !== viewer && tag(gettext("Has bid")),
    partnerTag(view, seat),
    deal.dealer === seat && tag(gettext("Dealer")),
  ];
}

/**
 * A spectator has no partner, so the pairs are numbered instead.
 * @param {MatchView} view
 * @param {number} seat
 */
function partnerTag(view, seat) {
  if (view.seat !== null) return arePartners(view, seat, view.seat) && tag(gettext("Partner"));
  const side = sideOf(view, seat);
  return view.sides[side].length > 1 && tag(gettext("Pair %(number)s", { number: side + 1 }));
}

/**
 * @param {MatchView} view
 * @param {number} seat
 */
function sideOf({ sides }, seat) {
  return sides.findIndex((side) => side.includes(seat));
}

/**
 * @param {State} state
 * @param {PlayerView} player
 */
function presenceTag(state, player) {
  const { takeover_in } = player;
  if (takeover_in !== null) {
    return counter(() => {
      const count = seconds(remaining(takeover_in, state.matchAt));
      return tag(gettext("Offline: %(count)s s", { count }), "warning");
    });
  }
  if (player.control === "stand_in") return tag(gettext("Bot plays"), "warning");
  if (player.control === "left") return tag(gettext("Left; bot plays"), "warning");
  return player.away && tag(gettext("Away"), "warning");
}

/**
 * It moves once a second. A ring that ran smoothly would be painted sixty times as often.
 * @param {State} state
 * @param {Clock} clock
 */
function dial(state, clock) {
  const { left, share } = timeLeft(state, clock);
  const { isExtra, isRunningOut } = urgency(state, clock);
  const ring = h("circle", {
    cx: 20,
    cy: 20,
    r: 18.5,
    transform: "rotate(-90 20 20)",
    pathLength: 100,
    "stroke-dasharray": 100,
    "stroke-dashoffset": (100 * (1 - share)).toFixed(1),
  });
  return h(
    "span",
    {
      class: classes("clock", (isExtra || isRunningOut) && "running-out"),
      role: "timer",
    },
    h("svg", { viewBox: "0 0 40 40", "aria-hidden": true }, ring),
    h("b", {}, seconds(left)),
  );
}
