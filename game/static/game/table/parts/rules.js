/** This table's rules, in the dialog. The server draws them, from the site's rules page. */

/** @import {State} from "../types.js" */

import { button, fetchPart, h } from "../dom.js";
import { toast } from "../toast.js";
import { gettext } from "../words.js";

/** @type {Element | null} */
let rules = null;

/** @param {State} state */
export async function openRules(state) {
  state.panel = null;
  state.confirming = "rules";
  rules ??= await fetchPart(state.setup.rulesUrl, ".rules").catch(() => null);
  // A heading links to its place on the rules page, which is not here.
  for (const link of rules?.querySelectorAll("a[href^='#']") ?? []) {
    link.replaceWith(...link.childNodes);
  }
  if (rules || state.confirming !== "rules") return;
  state.confirming = null;
  toast(gettext("There is no connection. Try again in a moment."));
}

export function rulesDialog() {
  return [
    h("h2", { id: "confirm-title", tabindex: -1, autofocus: "" }, gettext("This table's rules")),
    rules?.cloneNode(true) ?? h("p", { role: "status" }, "…"),
    h("div", { class: "button-row" }, button("cancel", gettext("Close"))),
  ];
}
