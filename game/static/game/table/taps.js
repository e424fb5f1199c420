/** The server can answer between the halves of a double tap, and put another control under it. */

const WITHIN_MILLIS = 400;
const WITHIN_PIXELS = 20;

/** @type {MouseEvent | null} */
let last = null;

/** @param {MouseEvent} click */
export function isSecondTap(click) {
  if (click.detail === 0) return false; // From the keyboard.
  const second =
    last !== null &&
    click.timeStamp - last.timeStamp < WITHIN_MILLIS &&
    Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < WITHIN_PIXELS;
  if (!second) last = click;
  return second;
}
