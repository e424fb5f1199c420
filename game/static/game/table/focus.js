/** Keeps the keyboard's place while cards and buttons come and go. */

const LEGAL = '#stage [data-move][aria-disabled="false"]';
// A card that is picked to be buried can be put back, though it is no legal move.
const CHOICES = `${LEGAL}, #stage [data-move^="bury"][aria-pressed="true"], [data-action="claim"]`;
// No control is among these, so one Enter too many makes no move.
const RESTING_PLACES = [".result", ".hand", "#stage"];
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
  const isLost = focused?.isConnected === false && document.activeElement === document.body;
  if (isLost) restFocus();
  const isNewTurn = legalMoves() !== couldMake && !document.activeElement?.matches(CHOICES);
  if (isNewTurn && usingKeyboard && isFocusOnTheGame()) all(LEGAL)[0]?.focus();
}

export function restFocus() {
  RESTING_PLACES.flatMap(all)[0].focus();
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
  const choices = all(CHOICES);
  const stops = choices.length > 0 ? choices : all(".hand .card");
  const index = stops.findIndex((stop) => stop === document.activeElement);
  const next = index < 0 ? Math.min(direction, 0) : (index + direction) % stops.length;
  stops.at(next)?.focus();
  press.preventDefault();
}

/** Someone who is in a menu, a panel or a field is left there. */
function isFocusOnTheGame() {
  const game = `body, #stage, .hand, .hand *, .controls *, ${CHOICES}`;
  return document.activeElement?.matches(game) ?? false;
}
