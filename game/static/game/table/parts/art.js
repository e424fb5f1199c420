/** Drawings. The suits are in the page itself, and the rest in one file. */

import { h } from "../dom.js";
import { suitName } from "../words.js";

const DRAWINGS = new URL("../../art/drawings.svg", import.meta.url).pathname;

/** @param {string} name A symbol in art/drawings.svg. */
export function drawingUrl(name) {
  return `${DRAWINGS}#${name}`;
}

/**
 * @param {string} name
 * @param {string} [style]
 */
export function drawing(name, style = "icon") {
  return h("svg", { class: style, "aria-hidden": true }, h("use", { href: drawingUrl(name) }));
}

/**
 * @param {string} suit
 * @param {string | null} [style]
 */
export function suitShape(suit, style = null) {
  return h("svg", { class: style, "aria-hidden": true }, h("use", { href: `#suit-${suit}` }));
}

/** @param {string} suit */
export function suitIcon(suit) {
  const attributes = {
    class: "suit",
    "data-suit": suit,
    role: "img",
    "aria-label": suitName(suit),
  };
  return h("span", attributes, suitShape(suit));
}
