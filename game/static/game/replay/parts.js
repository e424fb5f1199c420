/** What the replay adds to the table: the open hands, a caption, marks, and its controls. */

/** @import {DealView, MatchView, State} from "../table/types.js" */
/** @import {DealReplay, MoveMade, Place, Stride} from "./types.js" */

import { h } from "../table/dom.js";
import { cardFace } from "../table/parts/faces.js";
import { dealTitle } from "../table/parts/result.js";
import { tag } from "../table/parts/seats.js";
import { isTrickLingering, nameInMatch, placeOf } from "../table/state.js";
import { gettext, moveName, suitName } from "../table/words.js";
import { step } from "./places.js";

const ICONS = new URL("../art/replay.svg", import.meta.url).pathname;

/**
 * @param {State} state
 * @param {MatchView & {deal: DealView}} view
 * @param {string[][]} dealt
 */
export function openHands(state, view, dealt) {
  const played = new Set(view.deal.plays.map(([, card]) => card));
  return dealt.map((hand, seat) => {
    const held = hand.filter((card) => !played.has(card));
    const attributes = {
      class: "open-hand",
      role: "group",
      "aria-label": gettext("Hand: %(name)s", { name: nameInMatch(state, seat) }),
      "data-key": seat,
      "data-place": placeOf(seat, view.seat),
    };
    const cards = held.map((card) => cardFace("span", card, { role: "img" }));
    return h("div", attributes, cards);
  });
}

/**
 * The move that led here, who really made it, and what came of it.
 * @param {State} state
 * @param {MatchView & {deal: DealView}} view
 * @param {MoveMade | undefined} made
 */
export function caption(state, view, made) {
  const taker = isTrickLingering(state) ? view.deal.winners.at(-1) : undefined;
  const outcome = [
    taker !== undefined && gettext("%(name)s took the trick.", { name: nameInMatch(state, taker) }),
    view.phase === "done" && dealTitle(view),
  ];
  const label = made && sourceLabel(made);
  return h(
    "div",
    { id: "prompt", class: "prompt", role: "status" },
    h(
      "p",
      {},
      h("strong", {}, made ? moveText(state, made) : gettext("The cards are dealt.")),
      " ",
      label && tag(label, made.source === "clock" ? "warning" : ""),
      " ",
      h("span", { class: "outcome" }, outcome.filter(Boolean).join(" ")),
    ),
  );
}

/**
 * @param {State} state
 * @param {MoveMade} made
 */
function moveText(state, { seat, move }) {
  const name = nameInMatch(state, seat);
  const [verb, suit] = move.split(" ");
  if (verb === "surrender") return gettext("%(name)s surrendered.", { name });
  if (verb === "leave") return gettext("%(name)s left the match.", { name });
  if (verb === "trump") return `${name} · ${gettext("Trump: %(suit)s", { suit: suitName(suit) })}`;
  return `${name}: ${moveName(move)}`;
}

/** @param {MoveMade} made */
function sourceLabel({ source }) {
  return { member: null, bot: gettext("Bot's move"), clock: gettext("Automatic") }[source];
}

/**
 * Pins a badge on each card of the trick that a bot or the clock played.
 * @param {Element} felt
 * @param {MoveMade[]} moves
 */
export function markTrick(felt, moves) {
  for (const card of felt.querySelectorAll(".cross .card")) {
    const made = moves.find(({ move }) => move === `play ${card.getAttribute("data-key")}`);
    if (!made || made.source === "member") continue;
    card.ariaLabel += ` (${sourceLabel(made)})`;
    card.append(h("i", { class: "source", "data-source": made.source }, icon(made.source)));
  }
}

/**
 * @param {DealReplay[]} deals
 * @param {Place} place
 */
export function stepper(deals, place) {
  /** @type {[Stride, number, string][]} */
  const steps = [
    ["deal", -1, gettext("Back a deal")],
    ["trick", -1, gettext("Back a trick")],
    ["move", -1, gettext("Back a move")],
    ["move", 1, gettext("On a move")],
    ["trick", 1, gettext("On a trick")],
    ["deal", 1, gettext("On a deal")],
  ];
  const buttons = steps.map(([stride, direction, label]) =>
    h(
      "button",
      {
        class: stride === "move" ? "button primary" : "button",
        "data-action": `${direction > 0 ? "next" : "previous"}-${stride}`,
        "aria-label": label,
        "aria-disabled": step(deals, place, stride, direction) === null,
        title: label,
      },
      icon(stride),
    ),
  );
  return h("div", { class: "stepper", role: "group", "aria-label": gettext("Replay") }, buttons);
}

/**
 * @param {string} action Its icon has the same name.
 * @param {string} label
 */
export function tool(action, label) {
  const named = { "data-action": action, "aria-label": label, title: label };
  return h("button", { class: "icon-button", ...named }, icon(action));
}

/** @param {string} name A symbol in art/replay.svg. */
function icon(name) {
  return h("svg", { class: "icon", "aria-hidden": true }, h("use", { href: `${ICONS}#${name}` }));
}
