/** Hands: the viewer's own, those that lie open, and the backs of the rest. */

/** @import {Spread} from "../layout.js" */
/** @import {DealView, MatchView, State} from "../types.js" */

import { picks } from "../burying.js";
import { classes, h } from "../dom.js";
import {
  FANNED_TARGET,
  TARGET,
  acrossSpread,
  clamp,
  flankSpread,
  isWide,
  ownSpread,
  partnerSpread,
} from "../layout.js";
import { bySuit } from "../rows.js";
import { nameInMatch, pendingCard, placeOf, playableMoves } from "../state.js";
import { cardName, gettext } from "../words.js";
import { isMentioned } from "./advice.js";
import { cardFace } from "./faces.js";
import { fromKitty } from "./kitty.js";

/**
 * @typedef {object} ShownHand
 * @property {number} seat
 * @property {"own" | ReturnType<typeof placeOf>} slot Where it is drawn.
 * @property {Spread} spread
 * @property {Element} element
 */

/**
 * @param {State} state
 * @param {MatchView} view
 * @returns {ShownHand[]}
 */
export function shownHands(state, view) {
  const { deal, seat: viewer } = view;
  if (!deal) return [];
  const isReplay = state.setup.kind === "replay";
  const seen = Object.keys(deal.seen_hands).map(Number);
  const partner = isReplay ? undefined : seen.find((seat) => arePartners(view, seat, viewer));
  const others = seen.map((seat) =>
    seat === partner ? partnersHand(state, view, deal, seat) : openHand(state, view, deal, seat),
  );
  if (viewer === null || isReplay) return others;

  const isBurying = deal.phase === "bury" && deal.declarer === viewer;
  const use = isBurying ? "burying" : partner === undefined ? "alone" : "with-partner";
  // Those on their way to be buried keep their places too.
  const cards = isBurying ? [...deal.hand, ...deal.buried] : deal.hand;
  const spread = ownSpread(asDealt(deal, viewer, cards), use);
  const element = h(
    "section",
    { ...handAttributes(state, view, "hand", viewer), "aria-label": gettext("Your hand") },
    playable(state, view, deal, deal.hand, spread),
  );
  return [...others, { seat: viewer, slot: "own", spread, element }];
}

/**
 * @param {MatchView} view
 * @param {number | null} seat
 * @param {number | null} other
 */
export function arePartners({ sides }, seat, other) {
  if (seat === null || other === null || seat === other) return false;
  return sides.some((side) => side.includes(seat) && side.includes(other));
}

/** @type {(state: State, view: MatchView, deal: DealView, seat: number) => ShownHand} */
function partnersHand(state, view, deal, seat) {
  const held = deal.seen_hands[seat];
  const spread = partnerSpread(asDealt(deal, seat, held));
  const attributes = handAttributes(state, view, "open-hand", seat);
  const element = h("div", attributes, playable(state, view, deal, held, spread));
  return { seat, slot: "top", spread, element };
}

/** @type {(state: State, view: MatchView, deal: DealView, seat: number) => ShownHand} */
function openHand(state, view, deal, seat) {
  const held = deal.seen_hands[seat];
  const suits = asDealt(deal, seat, held);
  const place = placeOf(seat, view.seat, view.seats);
  const isAtSide = place === "left" || place === "right";
  // A phone has no room beside the trick, so there the hand moves up and says whose it is.
  const isMoved = isAtSide && !isWide() && state.setup.kind !== "replay";
  const abreast = place === "top" && state.setup.kind === "replay" ? view.seats - 3 : 1;
  const spread = isAtSide && !isMoved ? flankSpread(suits) : acrossSpread(suits, abreast);
  const owner = gettext("Open hand: %(name)s", { name: nameInMatch(state, seat) });
  const element = h(
    "div",
    handAttributes(state, view, "open-hand", seat),
    laidOut(spread, held, deal.trump, (card) => ({
      role: "img",
      class: classes(isMentioned(state, card) && "mentioned"),
    })),
    isMoved && h("small", { class: "owner", "aria-hidden": true }, owner),
  );
  return { seat, slot: isMoved ? "top" : place, spread, element };
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {string} style
 * @param {number} seat
 */
function handAttributes(state, view, style, seat) {
  const { deal } = view;
  const isPlay = deal?.phase === "play";
  const isDue = isPlay && deal.open_hand !== null && deal.to_move.includes(seat);
  const isChoosing = isPlay && playableMoves(state, view).length > 0 && deal.to_move.includes(seat);
  return {
    class: classes(style, isDue && "due", isChoosing && "choosing"),
    role: "group",
    tabindex: -1,
    "aria-label": gettext("Hand: %(name)s", { name: nameInMatch(state, seat) }),
    "data-key": seat,
    "data-place": placeOf(seat, view.seat, view.seats),
  };
}

/**
 * With the cards that it has played, so that none changes rows as the hand empties.
 * @param {DealView} deal
 * @param {number} seat
 * @param {string[]} held
 */
function asDealt({ plays, trump }, seat, held) {
  const played = plays.filter(([player]) => player === seat).map(([, card]) => card);
  return bySuit([...held, ...played], trump);
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {DealView} deal
 * @param {string[]} cards
 * @param {Spread} spread
 */
function playable(state, view, deal, cards, spread) {
  const moves = playableMoves(state, view);
  const burial = picks(state, deal);
  const verb = deal.legal[0]?.startsWith("bury") ? "bury" : "play";
  const held = cards.filter((card) => card !== pendingCard(state));
  return laidOut(spread, held, deal.trump, (card) => {
    const move = `${verb} ${card}`;
    const [lifted, ahead] = [card === state.lifted, card === state.ahead];
    const picked = burial.cards.includes(card);
    const isNew = fromKitty(deal).includes(card);
    return {
      class: classes(
        lifted && "lifted",
        ahead && "ahead",
        picked && "picked",
        isNew && "from-kitty",
        isMentioned(state, card) && "mentioned",
        [state.hint?.move, ...(state.hint?.further ?? [])].includes(move) && "advised",
      ),
      "data-move": move,
      "aria-label": isNew ? `${cardName(card)} (${gettext("Kitty")})` : cardName(card),
      "aria-disabled": !moves.includes(move) || picked || burial.isComplete,
      "aria-pressed": verb === "bury" ? picked : lifted || ahead || null,
    };
  });
}

/**
 * @param {Spread} spread
 * @param {string[]} held
 * @param {string | null} trump
 * @param {(card: string) => Record<string, string | boolean | null>} attributesOf
 */
function laidOut(spread, held, trump, attributesOf) {
  const rows = spread.rows
    .map((row) => row.filter((card) => held.includes(card)))
    .filter((row) => row.length > 0);
  const top = ((spread.rows.length - rows.length) * spread.pitch) / 2;
  const faces = rows.flatMap((row, index) =>
    alongRow(spread, row, trump).map((x, place) => {
      const card = row[place];
      const attributes = attributesOf(card);
      const tilt = spread.isFanned ? ((x + spread.card / 2) / spread.room - 0.5) * 11 : 0;
      const style = classes(
        "card",
        spread.isTile && "tile",
        card[1] === trump && "trump",
        String(attributes.class ?? ""),
      );
      const y = top + index * spread.pitch;
      const position = `left: ${x}px; top: ${y}px; --tilt: ${tilt.toFixed(2)}`;
      const tag = "data-move" in attributes ? "button" : "span";
      return cardFace(tag, card, { ...attributes, class: style, style: position }, spread.card);
    }),
  );
  const size = `width: ${spread.room}px; height: ${spread.height}px; --card-width: ${spread.card}px`;
  const isLimited = faces.some((face) => face.matches('[aria-disabled="true"]'));
  return h("div", { class: classes("spread", isLimited && "limited"), style: size }, faces);
}

/**
 * Each card's left edge. What a full target for each leaves over goes to the gaps between suits.
 * @param {Spread} spread
 * @param {string[]} row
 * @param {string | null} trump
 */
function alongRow({ room, card, step, isFanned }, row, trump) {
  const wishes = row.slice(1).map(([, suit], before) => {
    if (suit === row[before][1]) return 0;
    return row[before][1] === trump ? card - step + card / 5 : card / 8;
  });
  const wished = wishes.reduce((sum, gap) => sum + gap, 0);
  const [spare, steps] = [room - card, Math.max(1, wishes.length)];
  const least = Math.min(isFanned ? FANNED_TARGET : TARGET, step, spare / steps);
  const stride = clamp(least, (spare - wished) / steps, step);
  const granted = clamp(0, (spare - stride * steps) / (wished || 1), 1);
  let x = (spare - stride * wishes.length - wished * granted) / 2;
  return [x, ...wishes.map((gap) => (x += stride + gap * granted))].map(Math.round);
}

/**
 * @param {DealView} deal
 * @param {number} seat
 */
export function cardBacks({ hand_sizes, seen_hands, phase }, seat) {
  if (phase === "done" || seat in seen_hands) return null;
  const length = hand_sizes[seat];
  const angle = Math.min(9, 120 / length);
  const backs = Array.from({ length }, (_, index) =>
    h("i", { class: "back", style: `--angle: ${(index - (length - 1) / 2) * angle}deg` }),
  );
  return h("span", { class: "backs" }, backs);
}
