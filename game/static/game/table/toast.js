/** A short message over the table, such as why a card cannot be played. */

import { byId } from "./dom.js";

const SHOWN_FOR = 4000;

const element = byId("toast");
let timer = setTimeout(clearToast, SHOWN_FOR * 2); // The page may bring a message of its own.
element.addEventListener("click", clearToast);

/**
 * @param {string} text
 * @param {"good" | "bad"} [news]
 */
export function toast(text, news = "bad") {
  element.textContent = text;
  element.dataset.news = news;
  clearTimeout(timer);
  timer = setTimeout(clearToast, SHOWN_FOR);
}

export function clearToast() {
  element.textContent = "";
}
