/** A hand's order, and where its rows break: between suits, wherever the room allows. */

import { options } from "./options.js";

const RANKS = "AKQJT98765432";
// Black and red take turns, whichever of them comes first.
const SUITS = ["S", "H", "C", "D"];

/**
 * A list for each suit that is held, with trumps first.
 * @param {string[]} cards
 * @param {string | null} trump
 */
export function bySuit(cards, trump) {
  const first = Math.max(0, SUITS.indexOf(trump ?? ""));
  const direction = options.lowCardsFirst ? -1 : 1;
  const ranked = [...cards].sort((a, b) => (RANKS.indexOf(a[0]) - RANKS.indexOf(b[0])) * direction);
  return [...SUITS.slice(first), ...SUITS.slice(0, first)]
    .map((suit) => ranked.filter((card) => card[1] === suit))
    .filter((suit) => suit.length > 0);
}

/**
 * As few rows as will do. A suit is broken only if no way of sharing them out fits.
 * @param {string[][]} suits
 * @param {number} mostRows
 * @param {number[]} rowLengths How many cards a row holds: at ease, and then if squeezed.
 * @param {boolean} [keepsOrder] Whether the suits' order is worth another row.
 */
export function inRows(suits, mostRows, rowLengths, keepsOrder = false) {
  const cards = suits.flat();
  /** @param {string[][]} rows */
  const cost = (rows) => rows.length + disorder(rows, cards) * (keepsOrder ? mostRows : 0.5);
  for (const length of rowLengths) {
    const runs = suits.flatMap((suit) => cut(suit, Math.ceil(suit.length / length)));
    const ways = sharings(runs, mostRows, length).filter((rows) => readsInOrder(rows, suits));
    const [best] = ways.sort((a, b) => cost(a) - cost(b) || longest(a) - longest(b));
    if (best) return best;
  }
  return cut(cards, Math.min(mostRows, Math.ceil(cards.length / rowLengths[0])));
}

/** @param {string[][]} rows */
export function longest(rows) {
  return Math.max(1, ...rows.map((row) => row.length));
}

/**
 * Every way to put each run whole into a row.
 * @param {string[][]} runs
 * @param {number} mostRows
 * @param {number} length
 */
function sharings(runs, mostRows, length) {
  /** @type {string[][][]} */
  let ways = [[]];
  for (const run of runs) {
    ways = ways
      .flatMap((rows) => [
        ...rows.map((chosen) => rows.map((row) => (row === chosen ? [...row, ...run] : row))),
        [...rows, run],
      ])
      .filter((rows) => rows.length <= mostRows && longest(rows) <= length);
  }
  return ways;
}

/**
 * A suit that is too long for one row goes on at the start of the next.
 * @param {string[][]} rows
 * @param {string[][]} suits
 */
function readsInOrder(rows, suits) {
  return suits.every((suit) => String(rows).includes(String(suit)));
}

/**
 * @param {string[][]} rows
 * @param {string[]} cards
 */
function disorder(rows, cards) {
  return Number(String(rows) !== String(cards));
}

/**
 * @param {string[]} cards
 * @param {number} parts
 */
function cut(cards, parts) {
  const size = Math.ceil(cards.length / parts);
  return Array.from({ length: parts }, (_, part) => cards.slice(part * size, (part + 1) * size));
}
