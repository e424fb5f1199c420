/** The buttons in the bar, and the menu. */

/** @import {Option} from "../options.js" */
/** @import {MatchView, Panel, State} from "../types.js" */

import { button, h } from "../dom.js";
import { options } from "../options.js";
import { playableMoves, shownMatch } from "../state.js";
import { gettext } from "../words.js";
import { drawing } from "./art.js";

/** @param {State} state */
export function tools(state) {
  const view = shownMatch(state);
  const canStand = !view && state.room.seat !== null && state.room.table.status === "waiting";
  const mute = { "data-action": "mute", "aria-pressed": !options.sound };
  return [
    state.setup.kind === "practice" && view && hintButton(state, view),
    iconButton(options.sound ? "sound" : "muted", gettext("Mute"), mute),
    canStand && iconButton("door", gettext("Leave the table"), { "data-action": "stand" }),
    view && view.phase !== "finished" && panelButton(state, "notes", gettext("Score sheet")),
    panelButton(state, "menu", gettext("Menu")),
    state.panel === "menu" && menu(state),
  ];
}

/**
 * A panel, its button's action and its icon all share one name.
 * @param {State} state
 * @param {Panel} panel
 * @param {string} label
 */
export function panelButton(state, panel, label) {
  return iconButton(panel, label, { "data-action": panel, "aria-expanded": state.panel === panel });
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {Record<string, string | boolean>} attributes
 */
export function iconButton(icon, label, attributes) {
  const named = { class: "icon-button", "aria-label": label, title: label };
  return h("button", { ...named, ...attributes }, drawing(icon));
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function hintButton(state, view) {
  if (view.seat === null || view.phase === "finished") return null;
  const waiting = playableMoves(state, view).length === 0;
  return iconButton("hint", gettext("Hint"), { "data-action": "hint", "aria-disabled": waiting });
}

/** @param {State} state */
function menu(state) {
  const view = shownMatch(state);
  const playing = view !== null && view.seat !== null && view.phase !== "finished";
  return h(
    "div",
    { class: "menu paper", role: "group", "aria-label": gettext("Menu") },
    optionSwitch("fourColours", gettext("Four-colour deck")),
    optionSwitch("playSoleCard", gettext("Play my only legal card for me")),
    "vibrate" in navigator && optionSwitch("vibration", gettext("Vibrate on my turn")),
    playing &&
      h(
        "div",
        { class: "button-row" },
        view.surrender && button("surrender", gettext("Surrender")),
        button("leave", gettext("Leave")),
      ),
  );
}

/**
 * @param {Option} option
 * @param {string} label
 */
function optionSwitch(option, label) {
  const attributes = { class: "switch", role: "switch", "aria-checked": options[option] };
  return h("button", { ...attributes, "data-action": "option", "data-key": option }, label);
}
