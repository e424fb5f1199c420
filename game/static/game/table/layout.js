/**
 * How large the cards are. That depends on the room that is left and on how many there are,
 * which a stylesheet cannot know. Lengths are in CSS pixels.
 */

import { applyLooks } from "./looks.js";
import { options } from "./options.js";
import { inRows, longest } from "./rows.js";

/**
 * @typedef {object} Spread How a hand is laid out. It stays so while its cards are played.
 * @property {string[][]} rows
 * @property {number} room The width to centre each row in.
 * @property {number} height
 * @property {number} card A card's width.
 * @property {boolean} isTile Whether the cards are cut short, to their rank and suit.
 * @property {number} step From one card to the next, at ease.
 * @property {number} pitch From one row to the next.
 * @property {boolean} isFanned
 */

export const TARGET = 44;
export const FANNED_TARGET = TARGET + 4; // The cards of a fan close up towards their feet.
const SQUEEZED = 32;
const ROW_PITCH = TARGET + 4; // A playable card rises a little.
const PITCH_SHARE = 0.9;
const CARD_SHAPE = 1.4;
const TILE_SHAPE = 1.2;
const SMALL_STEP = 0.74;
const SMALLEST = 18;
const HEADROOM = 10;
const LARGER = 1.3;

// The stylesheets use the same two queries.
const sideways = matchMedia("(max-height: 479.98px) and (min-width: 560px)");
const roomy = matchMedia("(min-width: 700px) and (min-height: 700px)");

let room = measure();

/**
 * Draws until what is drawn fits the room that it leaves. Once is usually enough.
 * @param {() => void} draw
 */
export function fitting(draw) {
  for (let attempt = 0; attempt < 4; attempt++) {
    const drawnFor = JSON.stringify(room);
    draw();
    room = measure();
    if (JSON.stringify(room) === drawnFor) return;
  }
}

function measure() {
  const text = applyLooks() / 16;
  /** @param {string} selector */
  const size = (selector) => {
    const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    return {
      width: all[0]?.offsetWidth ?? 0,
      height: Math.max(0, ...all.map((element) => element.offsetHeight)),
    };
  };
  const [felt, centre] = [size("#stage > .felt"), size(".match > .centre")];
  return {
    text,
    width: felt.width,
    height: felt.height + size("#stage > .hand").height,
    centre,
    flank: { width: size(".flank").width, height: centre.height - size(".flank .seat").height - 4 },
  };
}

export function isSideways() {
  return sideways.matches;
}

/** Whether a hand fits beside the trick. */
export function isWide() {
  return sideways.matches || room.width >= 640;
}

/**
 * Whether the seats must make do with less.
 * @param {Spread[]} spreads The hands that take height from the trick.
 */
export function isTight(spreads) {
  const left = spreads.reduce((rest, { height }) => rest - height, room.height);
  return sideways.matches || left < 420 * room.text;
}

/**
 * @param {string[][]} suits
 * @param {"alone" | "burying" | "with-partner"} use No trick needs room while cards are buried.
 */
export function ownSpread(suits, use) {
  const keptForFelt = use === "burying" ? [260, 165] : [350, 200];
  const share = sideways.matches ? 0.15 : isWide() ? 0.13 : 0.102;
  const spare = room.height - keptForFelt[Number(sideways.matches)] * room.text - HEADROOM;
  const largest = clamp(TARGET, room.height * share * (use === "with-partner" ? 0.9 : 1), 116);
  const partners = use === "with-partner" ? partnerSpread(suits).height : 0;
  const large = options.largeCards && largeSpread(suits, largest * LARGER, spare - partners);
  const rows = 1 + Math.max(0, Math.floor((spare - largest * CARD_SHAPE) / pitchOf(largest)));
  const usual =
    use === "with-partner"
      ? forFingers(suits, largest, usualRows(), room.height < (sideways.matches ? 300 : 460))
      : forFingers(suits, largest, Math.max(rows, usualRows()), false);
  return large && large.card > usual.card ? large : usual;
}

/**
 * The largest cards that the height allows. For their sake a suit may be broken between rows.
 * @param {string[][]} suits
 * @param {number} largest
 * @param {number} height
 */
function largeSpread(suits, largest, height) {
  const ways = (sideways.matches ? [1] : [1, 2, 3]).map((rows) => {
    const card = Math.min(largest, height / (CARD_SHAPE + (rows - 1) * PITCH_SHARE));
    const length = Math.ceil(suits.flat().length / rows);
    return forFingers(suits, card, rows, false, [length]);
  });
  return ways.filter((way) => way.height <= height).sort((a, b) => b.card - a.card)[0];
}

/**
 * The partner's hand, which the viewer may have to play.
 * @param {string[][]} suits
 */
export function partnerSpread(suits) {
  const largest = clamp(TARGET, room.height * 0.08, 72);
  return forFingers(suits, largest, usualRows(), !roomy.matches);
}

function usualRows() {
  return isWide() ? 1 : 2;
}

/**
 * @param {string[][]} suits
 * @param {number} largest
 * @param {number} mostRows
 * @param {boolean} isTile
 * @param {number[]} [rowLengths]
 * @returns {Spread}
 */
function forFingers(suits, largest, mostRows, isTile, rowLengths) {
  // An upright phone lends its margins too, which makes room for an eighth card.
  const width = room.width + (roomy.matches ? -56 : sideways.matches ? -10 : 8);
  const target = roomy.matches ? FANNED_TARGET : TARGET;
  const lengths = [target, SQUEEZED].map((step) => rowLength(width, TARGET, step));
  const rows = inRows(suits, mostRows, rowLengths ?? lengths);
  const card = Math.floor(clamp(TARGET, width - (longest(rows) - 1) * target, largest));
  const step = Math.max(target + 2, card * 0.72);
  const isFanned = roomy.matches && rows.length === 1;
  return measured({ rows, room: width, card, isTile, step, pitch: pitchOf(card), isFanned });
}

/**
 * A hand that is only to be read, across the felt.
 * @param {string[][]} suits
 * @param {number} abreast How many share the width.
 */
export function acrossSpread(suits, abreast) {
  const largest = clamp(26, room.height * 0.068, 58);
  const height = Math.max(largest * CARD_SHAPE, isWide() ? 0 : 54);
  return forEyes(suits, (room.width - 24) / abreast - 4, height, largest);
}

/**
 * A hand that is only to be read, below a seat at the side.
 * @param {string[][]} suits
 */
export function flankSpread(suits) {
  const { height } = room.flank;
  const width = room.flank.width - 4; // On a phone, a flank reaches beyond the felt's edge.
  const fourAbreast = width / (1 + 3 * SMALL_STEP);
  return forEyes(suits, width, height, Math.min(clamp(30, room.height * 0.068, 58), fourAbreast));
}

/**
 * @param {string[][]} suits
 * @param {number} width
 * @param {number} height
 * @param {number} largest
 * @returns {Spread}
 */
function forEyes(suits, width, height, largest) {
  let card = Math.max(SMALLEST, Math.floor(largest));
  const length = () => rowLength(width, card, card * SMALL_STEP);
  const mostRows = () =>
    Math.max(1, Math.floor(height / card - (card < TARGET ? TILE_SHAPE : CARD_SHAPE) + 1));
  while (card > SMALLEST && length() * mostRows() < suits.flat().length) card--;
  const rows = inRows(suits, mostRows(), [length()], true);
  const [isTile, step] = [card < TARGET, card * SMALL_STEP];
  return measured({ rows, room: width, card, isTile, step, pitch: card, isFanned: false });
}

/** @param {Omit<Spread, "height">} spread */
function measured(spread) {
  const { rows, pitch, card, step, isTile } = spread;
  const withGaps = Math.ceil(card * 1.8 + (longest(rows) - 1) * step);
  const last = card * (isTile ? TILE_SHAPE : CARD_SHAPE);
  const height = Math.ceil(Math.max(0, rows.length - 1) * pitch + last);
  return { ...spread, room: Math.min(spread.room, withGaps), height };
}

/**
 * With little height the cards overlap, and with less still they lie nearly in a line.
 * @param {number} seats
 */
export function trickSize(seats) {
  const { width, height } = room.centre;
  const byHeight = Math.max(height / 3.05, Math.min(height / 2.4, 58));
  // On a narrow felt they close up sideways, and use its height. Five would hide a rank.
  const byWidth = Math.max(width / 3.1, seats > 4 ? 0 : Math.min(width / 2.55, height / 3.3));
  const card = Math.floor(
    clamp(SMALLEST, Math.min(byWidth, byHeight), 112 * (options.largeCards ? LARGER : 1)),
  );
  const inLine = Math.floor(Math.min(width / 4.4, height / 1.75));
  if (card < 36 && inLine > card) return { card: inLine, spread: 0.14, reach: 0.98, skew: 0.55 };
  const reach = clamp(0.7, (width / card - 1.14) / 2, 0.98);
  const spread = clamp(0.47, (height / card - CARD_SHAPE - 0.08) / 2, reach < 0.95 ? 0.92 : 0.76);
  return { card, spread, reach, skew: 0 };
}

/** @param {number} card */
function pitchOf(card) {
  return Math.max(ROW_PITCH, Math.round(card * PITCH_SHARE));
}

/** @type {(width: number, card: number, step: number) => number} */
function rowLength(width, card, step) {
  return Math.max(1, Math.floor((width - card) / step) + 1);
}

/** @type {(least: number, value: number, most: number) => number} */
export function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}
