/** The table's one dialog. When it closes, the focus goes back to where it came from. */

/** @import {Child} from "./dom.js" */

import { byId, patch } from "./dom.js";
import { restFocus } from "./focus.js";

export const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));

/** @type {Element | null} Null while the dialog is shut. */
let opener = null;

/** @param {Child[] | null} content Null closes it. */
export function showDialog(content) {
  if (!content) return close();
  patch(dialog, content);
  if (!dialog.open) {
    opener = document.activeElement;
    dialog.showModal();
  } else if (!dialog.contains(document.activeElement)) {
    dialog.querySelector("button")?.focus(); // The button that had it is gone.
  }
}

function close() {
  if (!opener) return;
  dialog.close();
  dialog.replaceChildren();
  if (opener instanceof HTMLElement) opener.focus();
  // The table went on meanwhile, and may have taken the opener away.
  if (document.activeElement !== opener || opener === document.body) restFocus();
  opener = null;
}
