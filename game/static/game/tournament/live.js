/** A tournament's page takes a player to their seat. */

import "./count-down.js";
import { whenChanged } from "../live/watching.js";

const seat = document.getElementById("seat");
let isGoing = false;

/** @param {string} table */
function goTo(table) {
  // In place of this page, or the back button would lead straight to the table again.
  if (table && !isGoing) location.replace(table);
  isGoing ||= Boolean(table);
}

// The frame comes first, and the topic makes up for one that was missed.
addEventListener("seated", (event) => {
  const { table, occasion } = /** @type {CustomEvent} */ (event).detail;
  if (occasion === seat?.dataset.occasion) goTo(table);
});
whenChanged("#seat", goTo);
