/** A card's face, in two designs. A large card can afford its pips, a two-headed court and a second index. */

import { h } from "../dom.js";
import { options } from "../options.js";
import { cardName } from "../words.js";
import { drawing, drawingUrl, suitShape } from "./art.js";

/** @type {Record<string, string>} */
const COURT = { K: "king", Q: "queen", J: "jack" };

// On a face of 100 by 140: the rows of the two outer columns of pips, and of the middle one.
/** @type {Record<string, [outer: number[], middle: number[]]>} */
const PIPS = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [
    [30, 70, 110],
    [50, 90],
  ],
  9: [[25, 55, 85, 115], [70]],
  T: [
    [25, 55, 85, 115],
    [40, 100],
  ],
};
const LARGE = 84;
const UPSIDE_DOWN = "rotate(180 50 70)";

/**
 * @param {string} tag
 * @param {string} card
 * @param {Record<string, string | boolean | null>} attributes
 * @param {number} [width]
 */
export function cardFace(tag, card, attributes, width = 0) {
  const [rank, suit] = card;
  const face = { class: "card", "data-key": card, "data-suit": suit, "aria-label": cardName(card) };
  const index = rank === "T" ? "10" : rank;
  const isLarge = width >= LARGE && !options.largeCards; // The plain face has the larger rank.
  return h(
    tag,
    { ...face, ...attributes, "data-large": isLarge || null },
    h("b", {}, index),
    suitShape(suit, "index"),
    isLarge ? fullFace(rank, suit, index) : emblem(rank, suit),
  );
}

/** @type {(rank: string, suit: string) => Element} */
function emblem(rank, suit) {
  return COURT[rank] ? drawing(COURT[rank], "emblem court") : suitShape(suit, "emblem");
}

/** @type {(rank: string, suit: string, index: string) => Element} */
function fullFace(rank, suit, index) {
  return h(
    "svg",
    { class: "full-face", viewBox: "0 0 100 140", "aria-hidden": true },
    COURT[rank] ? doubleHeaded(COURT[rank]) : pips(rank, suit),
    h("text", { x: 14.5, y: 29, transform: UPSIDE_DOWN }, index),
    pip(suit, 86, 96, 17),
  );
}

/** @param {string} figure */
function doubleHeaded(figure) {
  const half = { href: drawingUrl(figure), x: 26, y: 9.2, width: 48, height: 60.8 };
  return [
    h("rect", { x: 27, y: 8, width: 46, height: 124, rx: 2 }),
    h("use", half),
    h("use", { ...half, transform: UPSIDE_DOWN }),
  ];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function pips(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 50)];
  const [outer, middle] = PIPS[rank];
  return [
    ...outer.flatMap((y) => [pip(suit, 39, y, 18), pip(suit, 61, y, 18)]),
    ...middle.map((y) => pip(suit, 50, y, outer.length > 0 ? 18 : 26)),
  ];
}

/**
 * One in the lower half stands on its head.
 * @type {(suit: string, x: number, y: number, size: number) => Element}
 */
function pip(suit, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  const transform = y > 70 ? `rotate(180 ${x} ${y})` : null;
  return h("use", { href: `#suit-${suit}`, ...box, transform });
}
