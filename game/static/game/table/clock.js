/** A seat's clock. It counts from the server's remaining time, never from the device's date. */

/** @import {PlayerView, State} from "./types.js" */

import { hasCome, remaining } from "./time.js";

/** @typedef {NonNullable<PlayerView["clock"]>} Clock */

const RUNNING_OUT = 5000;

/**
 * @param {State} state
 * @param {Clock} clock
 */
export function urgency({ matchAt }, { ends_in, extra }) {
  const isExtra = extra > 0 && hasCome(matchAt + ends_in - extra);
  return { isExtra, isRunningOut: hasCome(matchAt + ends_in - RUNNING_OUT) };
}

/**
 * It runs down once for the turn, and again for any extra time.
 * @param {State} state
 * @param {Clock} clock
 */
export function timeLeft(state, clock) {
  const { ends_in, turn, extra } = clock;
  const [endsIn, whole] = urgency(state, clock).isExtra
    ? [ends_in, extra]
    : [ends_in - extra, turn];
  const left = Math.min(whole, remaining(endsIn, state.matchAt));
  return { left, share: left / whole };
}
