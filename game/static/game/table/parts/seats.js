/** A seat during a match: who plays it, how they stand, and their clock. */

/** @import {DealView, MatchView, PlayerView, State} from "../types.js" */

import { timeLeft } from "../clock.js";
import { classes, h } from "../dom.js";
import { nameInMatch, placeOf, remaining } from "../state.js";
import { callName, gettext, minus, seconds } from "../words.js";
import { drawing } from "./art.js";
import { cardBacks } from "./cards.js";
import { bubble } from "./chat.js";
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
  const time = timeLeft(state, player);
  const isLiveOther = seat !== view.seat && state.setup.kind !== "replay";
  const toMove = view.deal?.to_move.includes(seat) ?? false;
  return h(
    "div",
    {
      class: classes("seat", toMove && "to-move", view.deal?.dealer === seat && "dealer"),
      role: "group",
      "aria-label": name,
      "data-key": seat,
      "data-position": seat,
      "data-place": placeOf(seat, view.seat),
    },
    h(
      "div",
      { class: "portrait" },
      view.deal && isLiveOther && cardBacks(view.deal, seat),
      avatar(player.control === "member" ? label?.avatars[seat] : null),
      time && clock(time),
    ),
    h(
      "div",
      { class: "about" },
      h("span", { class: "name", title: name }, name),
      tally(view, seat),
    ),
    h(
      "div",
      { class: "tags" },
      roleTags(state, view, seat),
      time?.isExtra && tag(gettext("Extra time"), "warning"),
      presenceTag(state, player),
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
function tally({ deal, totals }, seat) {
  const points = h("span", {}, gettext("%(points)s pts", { points: minus(totals[seat]) }));
  return h("div", { class: "tally" }, deal && standing(deal, seat), points);
}

/**
 * @param {DealView} deal
 * @param {number} seat
 */
function standing({ phase, calls, bids, tricks_won }, seat) {
  if (phase === "bid") {
    const call = calls.findLast(([caller]) => caller === seat);
    return call && h("strong", { class: "call" }, callName(call[1]));
  }
  const [won, bid] = [tricks_won[seat], bids[seat]];
  if (bid === null) return h("strong", {}, gettext("Won %(won)s", { won }));
  const spoken = gettext("Bid %(bid)s, won %(won)s", { bid, won });
  return h("strong", { role: "img", "aria-label": spoken }, `${won}/${bid}`);
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {number} seat
 */
function roleTags(state, { deal, seat: viewer }, seat) {
  const partner = state.setup.partners && partnerTag(seat, viewer);
  if (!deal) return [partner];
  const hasSealedBid = deal.phase === "bid" && deal.sealed && !deal.to_move.includes(seat);
  return [
    partner,
    deal.dealer === seat && tag(gettext("Dealer")),
    deal.declarer === seat && tag(gettext("Declarer"), "highlight"),
    deal.bids[seat] === 0 && tag(gettext("Nil"), "highlight"),
    hasSealedBid && seat !== viewer && tag(gettext("Has bid")),
  ];
}

/**
 * A spectator has no partner, so the pairs are numbered instead.
 * @param {number} seat
 * @param {number | null} viewer
 */
function partnerTag(seat, viewer) {
  if (viewer === null) return tag(gettext("Pair %(number)s", { number: (seat % 2) + 1 }));
  return placeOf(seat, viewer) === "top" && tag(gettext("Partner"));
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

/** @param {NonNullable<ReturnType<typeof timeLeft>>} time */
function clock({ left, share, isExtra, isRunningOut }) {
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
