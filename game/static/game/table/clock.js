/** A seat's clock. It counts from the server's remaining time, never from the device's date. */

/** @import {PlayerView, State} from "./types.js" */

import { remaining } from "./state.js";

const RUNNING_OUT = 5000;

/**
 * It runs down once for the turn, and again for any extra time.
 * @param {State} state
 * @param {PlayerView} player
 */
export function timeLeft(state, { clock }) {
  if (!clock) return null;
  const { ends_in, turn, extra } = clock;
  const total = remaining(ends_in, state.matchAt);
  const isExtra = extra > 0 && total <= extra;
  const left = isExtra ? total : Math.min(turn, total - extra);
  const share = left / (isExtra ? extra : turn);
  return { left, share, isExtra, isRunningOut: total < RUNNING_OUT };
}
