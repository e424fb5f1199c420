/** The player's own choices, which this browser remembers. */

import { recall, remember } from "./storage.js";

const STORAGE_KEY = "batak.options";
const DEFAULTS = {
  sound: true,
  vibration: true,
  largeCards: false,
  oneTap: false,
  fourColours: false,
  lowCardsFirst: false,
  playSoleCard: false,
};

/** @typedef {keyof typeof DEFAULTS} Option */

export const options = { ...DEFAULTS, ...recall(STORAGE_KEY, {}) };

/** @param {Option} option */
export function toggleOption(option) {
  options[option] = !options[option];
  remember(STORAGE_KEY, options);
}
