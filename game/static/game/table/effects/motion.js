/** Cards travel. Each journey falls out of comparing the page before and after it is redrawn. */

import { byId } from "../dom.js";

const FLIGHT = { duration: 240, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const GATHERING = { duration: 340, easing: "cubic-bezier(0.5, 0, 0.8, 0.6)" };
const DEALING_INTERVAL = 50;
const SIZE_AT_A_SEAT = 0.35;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{element: HTMLElement, box: DOMRect}} Spot */

/** @param {() => void} redraw */
export function movingCards(redraw) {
  if (reducedMotion.matches || document.hidden) return redraw();
  const before = spots();
  const winner = document.querySelector(".trick .winning")?.getAttribute("data-from");
  const hadBacks = document.querySelector(".backs") !== null;
  redraw();
  const after = spots();

  // All is measured before anything moves, or each card would make the page be laid out again.
  let dealt = 0;
  const journeys = [...after].map(([card, spot]) => {
    const old = before.get(card);
    if (old) return travel(spot, old);
    const { from } = spot.element.dataset;
    if (from) return arrive(spot, portraitOf(from), 0);
    return arrive(spot, origin(spot.element), dealt++ * DEALING_INTERVAL);
  });
  if (!hadBacks) journeys.push(...dealBacks());
  for (const [card, spot] of before) {
    if (winner && spot.element.dataset.from && !after.has(card)) gather(spot, winner);
  }
  for (const setOff of journeys) setOff?.();
}

/** Where each card of the hand and the trick lies. */
function spots() {
  const cards = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(":is(.hand, .open-hand, .trick) .card")
  );
  return new Map(
    [...cards].map((element) => [
      element.dataset.key,
      { element, box: element.getBoundingClientRect() },
    ]),
  );
}

/** @param {string | null} seat */
function portraitOf(seat) {
  return document.querySelector(`.seat[data-position="${seat}"] .portrait`);
}

/**
 * Where a card that is new to a hand comes from: its owner, the kitty, or the dealer.
 * @param {Element} card
 */
function origin(card) {
  const openHand = card.closest(".open-hand");
  if (openHand) return portraitOf(openHand.getAttribute("data-key"));
  return card.matches(".from-kitty") ? document.querySelector(".across") : dealer();
}

function dealer() {
  return document.querySelector(".seat.dealer .portrait");
}

/**
 * The `translate` that puts the middle of one box on the middle of another.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function offset(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}

/**
 * From the hand to the trick, back again if refused, or along the hand to close a gap.
 * @param {Spot} spot
 * @param {Spot} old
 */
function travel({ element, box }, old) {
  if (Math.hypot(box.x - old.box.x, box.y - old.box.y) < 1) return null;
  const scale = old.box.width / box.width;
  return () =>
    element.animate({ translate: [offset(box, old.box), "0 0"], scale: [scale, 1] }, FLIGHT);
}

/**
 * @param {Spot} spot
 * @param {Element | null} origin
 * @param {number} delay
 */
function arrive({ element, box }, origin, delay) {
  if (!origin) return null;
  const translate = offset(box, origin.getBoundingClientRect());
  const start = { offset: 0, translate, scale: SIZE_AT_A_SEAT, rotate: "-40deg", opacity: 0 };
  return () =>
    element.animate([start, { offset: 0.3, opacity: 1 }], { ...FLIGHT, delay, fill: "backwards" });
}

/** The other seats' cards, which are dealt along with the viewer's own. */
function dealBacks() {
  const from = dealer();
  return [...document.querySelectorAll(".backs")].flatMap((fan) =>
    [...fan.querySelectorAll("i")].map((element, index) =>
      arrive({ element, box: element.getBoundingClientRect() }, from, index * DEALING_INTERVAL),
    ),
  );
}

/**
 * The card has already left the page, so a copy makes the journey.
 * @param {Spot} spot
 * @param {string} winner
 */
function gather({ element, box }, winner) {
  const seat = portraitOf(winner)?.getBoundingClientRect();
  if (!seat) return;
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  copy.style.cssText = `--card-width: ${box.width}px; left: ${box.x}px; top: ${box.y}px`;
  byId("gathered").append(copy);
  const end = { translate: offset(box, seat), scale: SIZE_AT_A_SEAT, opacity: 0 };
  copy.animate([{ offset: 0.8, opacity: 1 }, end], GATHERING).onfinish = () => copy.remove();
}
