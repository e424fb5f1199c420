/**
 * The table is drawn only when something has changed. What depends on the time reads it here, and
 * so says when that will be.
 */

import { patchNode } from "./dom.js";

/** When what is being drawn will be out of date. */
let dueAt = Infinity;
/** @type {Set<number>} */
const timers = new Set();
let counters = 0;

/** @param {number} moment By `performance.now`. */
export function redrawAt(moment) {
  dueAt = Math.min(dueAt, moment);
}

/** @param {number} moment */
export function hasCome(moment) {
  if (performance.now() >= moment) return true;
  redrawAt(moment);
  return false;
}

/**
 * For whatever counts down in whole seconds.
 * @param {number} duration As the server sent it.
 * @param {number} sentAt
 */
export function remaining(duration, sentAt) {
  const now = performance.now();
  const left = Math.max(0, duration - (now - sentAt));
  if (left) redrawAt(now + (left % 1000 || 1000));
  return left;
}

/**
 * Draws the page now, and again whenever the time has changed it.
 * @param {() => void} draw
 */
export function keepDrawn(draw) {
  timers.forEach((timer) => clearTimeout(timer));
  timers.clear();
  counters = 0;
  timed(draw, () => keepDrawn(draw));
}

/**
 * An element that the time changes by itself, while the rest of the page stands still.
 * @param {() => Element} draw
 */
export function counter(draw) {
  const key = String(counters++);
  const fresh = () => {
    const element = timed(draw, () => {
      const shown = document.querySelector(`[data-counter="${key}"]`);
      if (shown) patchNode(shown, fresh());
    });
    element.setAttribute("data-counter", key);
    return element;
  };
  return fresh();
}

/**
 * @template T
 * @param {() => T} draw
 * @param {() => void} again
 */
function timed(draw, again) {
  const outer = dueAt;
  dueAt = Infinity;
  const drawn = draw();
  if (dueAt < Infinity) timers.add(setTimeout(again, Math.ceil(dueAt - performance.now())));
  dueAt = outer;
  return drawn;
}
