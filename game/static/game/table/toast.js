/** A short message over the table, such as why a card cannot be played. */

import { byId } from "./dom.js";

const SHOWN_FOR_AT_LEAST = 4000;
const SHOWN_PER_LETTER = 60;
const STRIDE = 8;
// What it should keep off, and how much each matters.
const IN_THE_WAY = { "button, a, input, .clock": 8, ".seat, .card": 3, ".paper, .corner": 1 };

const element = byId("toast");
let timer = 0;

/**
 * @param {string} text
 * @param {"good" | "bad" | "note"} [news] A note tells what happened, and outlasts the next turn.
 */
export function toast(text, news = "bad") {
  element.textContent = text;
  element.dataset.news = news;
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

function show() {
  const { x, y } = clearestSpot();
  element.style.translate = `${x}px ${y}px`;
  const reading = (element.textContent?.length ?? 0) * SHOWN_PER_LETTER;
  clearTimeout(timer);
  timer = setTimeout(clearToast, Math.max(SHOWN_FOR_AT_LEAST, reading));
}

/** Which part of the stage is free depends on the screen, the game and the phase, so it looks. */
function clearestSpot() {
  const stage = byId("stage").getBoundingClientRect();
  const { width, height } = element.getBoundingClientRect();
  const obstacles = Object.entries(IN_THE_WAY).flatMap(([selector, weight]) =>
    [...byId("table").querySelectorAll(selector)].map((each) => ({
      box: each.getBoundingClientRect(),
      weight,
    })),
  );
  let best = { x: stage.left, y: stage.top, cost: Infinity };
  for (const share of [0.5, 0.25, 0.75, 0.02, 0.98]) {
    const x = Math.round(stage.left + (stage.width - width) * share);
    for (let y = Math.round(stage.top); y + height <= stage.bottom; y += STRIDE) {
      // Among free spots, the one nearest to where the player is looking.
      let cost = Math.abs(y - stage.top - stage.height * 0.55) + Math.abs(share - 0.5) * width;
      for (const { box, weight } of obstacles) {
        const across = Math.min(x + width, box.right) - Math.max(x, box.left);
        const down = Math.min(y + height, box.bottom) - Math.max(y, box.top);
        cost += weight * Math.max(0, across) * Math.max(0, down);
      }
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}

if (element.textContent) requestAnimationFrame(show); // The page brought a message of its own.
