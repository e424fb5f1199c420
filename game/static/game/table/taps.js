/** Tells a finger from a mouse, and a double tap from two taps. */

const WITHIN_MILLIS = 400;
const WITHIN_PIXELS = 20;

/** @type {MouseEvent | null} */
let last = null;
// Safari calls every click a mouse's, but is honest about the press before it.
let pointerType = "mouse";
addEventListener("pointerdown", (press) => (pointerType = press.pointerType));

/** @param {MouseEvent} click */
function isByKeyboard(click) {
  return click.detail === 0;
}

/** @param {MouseEvent} click */
export function isByTouch(click) {
  return !isByKeyboard(click) && pointerType !== "mouse";
}

/**
 * The server can answer between the halves of a double tap, and put another control under it.
 * @param {MouseEvent} click
 */
export function isSecondTap(click) {
  if (isByKeyboard(click)) return false;
  const second =
    last !== null &&
    click.timeStamp - last.timeStamp < WITHIN_MILLIS &&
    Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < WITHIN_PIXELS;
  if (!second) last = click;
  return second;
}
