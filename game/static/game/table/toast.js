/** A short message over the table, such as why a card cannot be played. */

import { byId } from "./dom.js";

const SHOWN_FOR_AT_LEAST = 4000;
const SHOWN_PER_LETTER = 60;
const STRIDE = 8;
// What it should keep off, and how much each matters.
const IN_THE_WAY = {
  "#prompt, .trick .card": 40,
  "button:not(.who), a, input, .clock, .seat .name": 12,
  ".seat, .card, .awaited, .prompt p": 3,
  ".paper, .corner": 1,
};
const WORTH_MOVING_FOR = 250; // Weighted square pixels: less would make it restless.

const element = byId("toast");
let timer = 0;
/** @type {{x: number, y: number} | null} Null until it is shown. */
let spot = null;

/**
 * @param {string} text
 * @param {"good" | "bad" | "note"} [news] A note tells what happened, and outlasts the next turn.
 */
export function toast(text, news = "bad") {
  element.textContent = text;
  element.dataset.news = news;
  spot = null;
  clearTimeout(timer);
  // After the redraw, and not before a hidden page is looked at again.
  requestAnimationFrame(show);
}

export function clearToast() {
  element.textContent = "";
}

/** "It is not your turn" must not outlast its truth. */
export function clearRefusal() {
  if (element.dataset.news !== "note") clearToast();
}

/** After a redraw: a card or a turn may have come to lie under it. */
export function keepToastClear() {
  if (element.textContent && spot) place();
}

function show() {
  place();
  const reading = (element.textContent?.length ?? 0) * SHOWN_PER_LETTER;
  clearTimeout(timer);
  timer = setTimeout(clearToast, Math.max(SHOWN_FOR_AT_LEAST, reading));
}

/** Which part of the stage is free depends on the screen, the game and the phase, so it looks. */
function place() {
  const stage = byId("stage").getBoundingClientRect();
  const { width, height } = element.getBoundingClientRect();
  const obstacles = Object.entries(IN_THE_WAY).flatMap(([selector, weight]) =>
    [...byId("table").querySelectorAll(selector)].map((each) => ({
      box: each.getBoundingClientRect(),
      weight,
    })),
  );
  /** @type {(x: number, y: number) => number} */
  const hidden = (x, y) =>
    obstacles.reduce((sum, { box, weight }) => {
      const across = Math.min(x + width, box.right) - Math.max(x, box.left);
      const down = Math.min(y + height, box.bottom) - Math.max(y, box.top);
      return sum + weight * Math.max(0, across) * Math.max(0, down);
    }, 0);

  const toBeat = spot ? hidden(spot.x, spot.y) - WORTH_MOVING_FOR : Infinity;
  if (toBeat <= 0) return;
  let best = { x: stage.left, y: stage.top, cost: Infinity };
  for (const share of [0.5, 0.25, 0.75, 0.02, 0.98]) {
    const x = Math.round(stage.left + (stage.width - width) * share);
    for (let y = Math.round(stage.top); y + height <= stage.bottom; y += STRIDE) {
      // Among free spots, the one nearest to where the player is looking.
      const away = Math.abs(y - stage.top - stage.height * 0.55) + Math.abs(share - 0.5) * width;
      const cost = away + hidden(x, y);
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  if (hidden(best.x, best.y) >= toBeat) return;
  spot = { x: best.x, y: best.y };
  element.style.translate = `${spot.x}px ${spot.y}px`;
}

if (element.textContent) requestAnimationFrame(show); // The page brought a message of its own.
