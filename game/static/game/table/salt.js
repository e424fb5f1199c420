/** The browser's part in the shuffle: keep what the server committed to, then send a salt. */

/** @import {MatchFrame} from "./types.js" */

import { recall, remember } from "./storage.js";

const STORAGE_KEY = "batak.shuffles";
const MATCHES_KEPT = 50;
const SALT_BYTES = 16;

/** @typedef {{match: string, commitments: string[], bots: number[], salt: string}} Kept */

/**
 * A reload or a second tab gets the salt that was already drawn for the match.
 * @param {MatchFrame} frame
 */
export function saltFor({ match, view }) {
  const kept = recall(STORAGE_KEY, /** @type {Kept[]} */ ([]));
  const earlier = kept.find((entry) => entry.match === match);
  if (earlier) return earlier.salt;
  const bytes = crypto.getRandomValues(new Uint8Array(SALT_BYTES));
  const salt = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const { commitments, bots } = view.shuffle;
  remember(STORAGE_KEY, [...kept, { match, commitments, bots, salt }].slice(-MATCHES_KEPT));
  return salt;
}
