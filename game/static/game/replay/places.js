/** Where the replay stands, where a step leads, and how a link names that. */

/** @import {DealReplay, Place, Position, Stride} from "./types.js" */

/**
 * Null if there is nowhere further to go.
 * @param {DealReplay[]} deals
 * @param {Place} from
 * @param {Stride} stride
 * @param {number} direction 1 or -1.
 */
export function step(deals, from, stride, direction) {
  const stops = deals.flatMap(({ positions }, deal) =>
    positions.flatMap((position, move) => {
      const isEnd = deal === deals.length - 1 && move === positions.length - 1;
      const stopsHere = isEnd || isStop(stride, position, positions[move - 1]);
      return stopsHere ? [{ deal, move }] : [];
    }),
  );
  /** @param {Place} place */
  const isBeyond = ({ deal, move }) => (deal - from.deal || move - from.move) * direction > 0;
  return (direction > 0 ? stops : stops.reverse()).find(isBeyond) ?? null;
}

/**
 * Going by tricks also stops where the play begins, and where a surrender ends it.
 * @param {Stride} stride
 * @param {Position} position
 * @param {Position | undefined} before
 */
function isStop(stride, { tricks, phase }, before) {
  if (stride === "move" || !before) return true;
  const isNewStage = phase !== before.phase && (phase === "play" || phase === "done");
  return stride === "trick" && (tricks > before.tricks || isNewStage);
}

/**
 * @param {Place} place
 * @param {number} seat
 */
export function toFragment({ deal, move }, seat) {
  return `#deal=${deal + 1}&move=${move}&seat=${seat}`;
}

/**
 * A link that has been damaged leads to the nearest position that there is.
 * @param {DealReplay[]} deals
 * @param {string} fragment
 * @param {number} usualSeat
 */
export function fromFragment(deals, fragment, usualSeat) {
  const values = new URLSearchParams(fragment.slice(1));
  /** @type {(name: string, lowest: number, highest: number, usual?: number) => number} */
  const read = (name, lowest, highest, usual = lowest) => {
    const value = parseInt(values.get(name) ?? "", 10);
    return Number.isNaN(value) ? usual : Math.min(Math.max(value, lowest), highest);
  };
  const deal = read("deal", 1, deals.length) - 1;
  const move = read("move", 0, deals[deal].positions.length - 1);
  return { place: { deal, move }, seat: read("seat", 0, deals[deal].hands.length - 1, usualSeat) };
}
