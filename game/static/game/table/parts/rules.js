/** This table's rules, in the dialog. The server draws them, from the site's rules page. */

/** @import {State} from "../types.js" */

import { fetchPage } from "../../live/refresh.js";
import { button, h } from "../dom.js";
import { toast } from "../toast.js";
import { gettext } from "../words.js";

/** @type {Element | null} */
let rules = null;

/** @param {State} state */
export async function openRules(state) {
  state.panel = null;
  state.confirming = "rules";
  rules ??=
    (await fetchPage(state.setup.rulesUrl).catch(() => null))?.querySelector(".rules") ?? null;
  // A heading links to its place on the rules page, which is not here.
  for (const link of rules?.querySelectorAll("a[href^='#']") ?? []) {
    link.replaceWith(...link.childNodes);
  }
  if (!rules && state.confirming === "rules") {
    state.confirming = null;
    toast(gettext("There is no connection. Try again in a moment."));
  }
  dispatchEvent(new Event("redraw"));
}

export function rulesDialog() {
  return [
    h("h2", { id: "confirm-title", tabindex: -1, autofocus: "" }, gettext("This table's rules")),
    rules?.cloneNode(true) ?? h("p", { role: "status" }, "…"),
    h("div", { class: "button-row" }, button("cancel", gettext("Close"))),
  ];
}
