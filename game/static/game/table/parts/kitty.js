/** The kitty and the buried cards: face down on the felt, and shown to those who may know them. */

/** @import {DealView} from "../types.js" */

import { h } from "../dom.js";
import { gettext } from "../words.js";
import { cardFace } from "./faces.js";

/** @param {DealView} deal */
export function kittyOnTheFelt({ kitty_left, kitty, buried, phase }) {
  if (kitty_left > kitty.length) {
    const backs = Array.from({ length: kitty_left }, () => h("i", { class: "back" }));
    return pile(gettext("Kitty"), backs);
  }
  if (kitty_left > 0 || (phase === "bury" && buried.length === 0))
    return shown(gettext("Kitty"), kitty);
  return shown(gettext("Buried"), buried);
}

/**
 * The kitty's cards in the viewer's hand. They are marked until the first lead.
 * @param {DealView} deal
 */
export function fromKitty({ kitty, hand, plays }) {
  return plays.length === 0 ? kitty.filter((card) => hand.includes(card)) : [];
}

/**
 * For the sheet after a deal, which lies over the felt.
 * @param {DealView | null} deal
 */
export function kittyRevealed(deal) {
  if (!deal?.kitty.length) return null;
  const piles = [shown(gettext("Kitty"), deal.kitty), shown(gettext("Buried"), deal.buried)];
  return h("div", { class: "piles" }, piles);
}

/**
 * @param {string} label
 * @param {string[]} cards
 */
function shown(label, cards) {
  const faces = cards.map((card) => cardFace("span", card, { class: "card tile", role: "img" }));
  return cards.length > 0 && pile(label, faces);
}

/**
 * @param {string} label
 * @param {Element[]} cards
 */
function pile(label, cards) {
  const attributes = { class: "pile", role: "group", "aria-label": label, "data-key": label };
  return h("div", attributes, h("small", { "aria-hidden": true }, label), h("div", {}, cards));
}
