/** The lobby's buttons follow the chosen game and stake, and ask before a solo match is dropped. */

import { byId } from "../table/dom.js";

export function offerChoice() {
  const choice = /** @type {HTMLDetailsElement} */ (byId("choice"));
  choice.addEventListener("change", showChosen);
  // The buttons above and below the choices come into sight with them.
  choice.addEventListener("toggle", () => choice.open && byId("quick").scrollIntoView());
  addEventListener("pageshow", showChosen); // The back button brings earlier choices back.
  showChosen();

  byId("practice").addEventListener("submit", askBeforeDroppingSolo);
  // An answer to the question is no second tap either, however soon it follows the last.
  byId("end-solo").addEventListener("submit", (answer) => answer.stopPropagation());
}

function showChosen() {
  for (const [name, value] of new FormData(/** @type {HTMLFormElement} */ (byId("quick")))) {
    for (const words of document.querySelectorAll(`:is(#quick, #practice) [data-${name}]`)) {
      words.toggleAttribute("hidden", words.getAttribute(`data-${name}`) !== value);
    }
  }
}

/** @param {SubmitEvent} sending */
function askBeforeDroppingSolo(sending) {
  const question = /** @type {HTMLDialogElement} */ (byId("end-solo"));
  if (!("dropsAMatch" in byId("practice").dataset) || question.returnValue === "end") return;
  sending.preventDefault();
  sending.stopPropagation(); // It is not sent, so the next is no double tap.
  question.onclose = () => {
    if (question.returnValue === "end") sending.submitter?.click();
    question.returnValue = "";
  };
  question.showModal();
}
