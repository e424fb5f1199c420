/** Translations, and the names of things. */

/** @import {RatingView} from "./types.js" */

/** @type {Record<string, string>} The page loads it first. It is empty in English. */
const catalogue = Reflect.get(globalThis, "catalogue");

/**
 * @param {string} text
 * @param {Record<string, string | number>} [values] For its `%(name)s` places.
 */
export function gettext(text, values = {}) {
  return filled(catalogue[text] ?? text, values);
}

/**
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function filled(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/** @param {string} suit */
export function suitName(suit) {
  /** @type {Record<string, string>} */
  const names = {
    S: gettext("Spades"),
    H: gettext("Hearts"),
    D: gettext("Diamonds"),
    C: gettext("Clubs"),
  };
  return names[suit];
}

/** @param {string} card */
export function cardName([rank, suit]) {
  /** @type {Record<string, string>} */
  const names = {
    A: gettext("Ace"),
    K: gettext("King"),
    Q: gettext("Queen"),
    J: gettext("Jack"),
    T: "10",
  };
  return gettext("%(rank)s of %(suit)s", { rank: names[rank] ?? rank, suit: suitName(suit) });
}

/** @param {number | null} bid */
export function callName(bid) {
  if (bid === null) return gettext("Pass");
  return bid === 0 ? gettext("Nil") : String(bid);
}

/** @param {string} move A call, a trump or a card. */
export function moveName(move) {
  const [verb, value] = move.split(" ");
  if (verb === "play" || verb === "bury") return cardName(value);
  return verb === "trump" ? suitName(value) : callName(verb === "pass" ? null : Number(value));
}

/** @param {number} points */
export function minus(points) {
  return String(points).replace("-", "−");
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : minus(points);
}

/** @param {number} millis */
export function seconds(millis) {
  return Math.ceil(millis / 1000);
}

/** @param {number} amount */
export function gold(amount) {
  const grouped = Math.abs(amount).toLocaleString(document.documentElement.lang);
  return gettext("%(amount)s gold", { amount: grouped });
}

/** @param {RatingView} rating */
export function ratingText({ value, provisional }) {
  return provisional ? `${value}?` : String(value);
}
