/** The table form shows only the rules of the chosen game, and sends no others. */

import { byId } from "../table/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("table-form"));

function showRulesOfMode() {
  const mode = String(new FormData(form).get("mode"));
  for (const input of form.querySelectorAll("input[data-modes]")) {
    const applies = input.getAttribute("data-modes")?.split(" ").includes(mode);
    input.toggleAttribute("disabled", !applies);
    input.closest(".field")?.toggleAttribute("hidden", !applies);
  }
}

form.addEventListener("change", showRulesOfMode);
addEventListener("pageshow", showRulesOfMode); // The back button brings earlier choices back.
showRulesOfMode();
