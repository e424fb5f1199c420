/** The felt during a match: the seats round the edge, and in the middle whatever is going on. */

/** @import {DealView, MatchView, State} from "../types.js" */
/** @import {ShownHand} from "./cards.js" */

import { button, classes, h } from "../dom.js";
import { isSideways, isTight } from "../layout.js";
import { isTrickLingering, placeOf, playableMoves } from "../state.js";
import { gettext } from "../words.js";
import { drawing, suitIcon } from "./art.js";
import { biddingLines, buryButton, controls } from "./bidding.js";
import { kittyOnTheFelt } from "./kitty.js";
import { seatPlate } from "./seats.js";
import { lastTrick, trick } from "./trick.js";

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {ShownHand[]} hands
 * @param {Element} caption
 */
export function felt(state, view, hands, caption) {
  const { deal, seats } = view;
  // Play runs counter-clockwise, so from left to right the last to play comes first.
  const clockwise = view.players.map((_, turns) => ((view.seat ?? 0) + seats - turns) % seats);
  /** @param {string} place */
  const plates = (place) =>
    clockwise
      .filter((seat) => placeOf(seat, view.seat, seats) === place)
      .map((seat) => seatPlate(state, view, seat));
  /** @param {string} place */
  const handsAt = (place) =>
    clockwise.flatMap((seat) =>
      hands.filter((hand) => hand.slot === place && hand.seat === seat).map((hand) => hand.element),
    );
  const atSide = hands.filter(({ slot }) => slot === "left" || slot === "right");
  const across = hands.filter((hand) => !atSide.includes(hand)).map(({ spread }) => spread);
  const choices = deal && controls(state, view, deal);
  const kitty = deal && kittyOnTheFelt(deal);
  const isTopFree = seats < 4 || isSideways();
  const style = classes(
    "felt match",
    isTight(across) && "tight",
    atSide.length > 0 && "flanked",
    seats > 4 && "crowded",
    choices !== null && "calling",
    caption.matches(".with-tip") && "tipped",
  );
  return h(
    "div",
    { class: style },
    h(
      "div",
      { class: "far-row" },
      corner("deal", gettext("Deal"), `${view.deal_index + 1}/${view.terms.length}`),
      h("div", { class: "across" }, plates("top"), isTopFree && kitty),
      deal?.trump && corner("trump", gettext("Trump"), suitIcon(deal.trump)),
    ),
    h("div", { class: "far-hands" }, handsAt("top"), !isTopFree && kitty),
    ["left", "right"].map((side) =>
      h("div", { class: `flank ${side}`, "data-key": side }, plates(side), handsAt(side)),
    ),
    h("div", { class: "centre" }, (isSideways() && choices) || (deal && centre(state, view, deal))),
    h(
      "div",
      { class: "own-row" },
      caption,
      !isSideways() && choices,
      handsAt("bottom"),
      drawing("tea", "tea"),
      plates("bottom"),
      lastTrick(state, view),
    ),
  );
}

/** @type {(kind: string, label: string, value: string | Element) => Element} */
function corner(kind, label, value) {
  return h("div", { class: `corner ${kind}`, "data-key": kind }, label, h("strong", {}, value));
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 */
function centre(state, view, deal) {
  if (deal.phase !== "play" && deal.phase !== "done") {
    return buryButton(state, view, deal) ?? biddingLines(state, deal);
  }
  // Only the seat on lead may claim, so the button has the middle to itself.
  const mayClaim =
    deal.can_claim && playableMoves(state, view).length > 0 && !isTrickLingering(state);
  return [
    trick(state, view, deal),
    mayClaim &&
      button("claim", gettext("The rest are mine"), "primary", {
        "aria-describedby": "explanation",
      }),
  ];
}
