/** Keeps the keyboard's place while cards and buttons come and go. */

const LEGAL = '#stage [data-move][aria-disabled="false"]';
// No control is among these, so one Enter too many makes no move.
const RESTING_PLACES = [".hand", ".result", "#stage"];
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let usingKeyboard = false;
addEventListener("keydown", () => (usingKeyboard = true));
addEventListener("pointerdown", () => (usingKeyboard = false));

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const couldMake = legalMoves();
  redraw();
  // A dialog that closes hands the focus back by itself.
  const isLost = focused?.isConnected === false && document.activeElement === document.body;
  if (isLost) RESTING_PLACES.flatMap(all)[0].focus();
  const isNewTurn = legalMoves() !== couldMake && !document.activeElement?.matches(LEGAL);
  if (isNewTurn && usingKeyboard && isFocusOnTheGame()) all(LEGAL)[0]?.focus();
}

function legalMoves() {
  return String(all(LEGAL).map((control) => control.dataset.move));
}

/**
 * The arrows go round the legal moves, or round the hand while there are none.
 * @param {KeyboardEvent} press
 */
export function moveFocus(press) {
  const direction = ARROWS[press.key];
  if (!direction || press.altKey || press.metaKey || !isFocusOnTheGame()) return;
  const legal = all(LEGAL);
  const stops = legal.length > 0 ? legal : all(".hand .card");
  const index = stops.findIndex((stop) => stop === document.activeElement);
  const next = index < 0 ? Math.min(direction, 0) : (index + direction) % stops.length;
  stops.at(next)?.focus();
  press.preventDefault();
}

/** Someone who is in a menu, a panel or a field is left there. */
function isFocusOnTheGame() {
  return document.activeElement?.matches("body, #stage, .hand, .hand *, .controls *") ?? false;
}
