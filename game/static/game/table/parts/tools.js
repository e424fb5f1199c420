/** The buttons in the bar, and the menu. */

/** @import {Option} from "../options.js" */
/** @import {MatchView, Panel, State} from "../types.js" */

import { timeLeft } from "../clock.js";
import { button, h } from "../dom.js";
import { options } from "../options.js";
import { canUndo, isCoachOn, isPlayingSolo, isPractising } from "../practice.js";
import { playableMoves, shownMatch } from "../state.js";
import { counter } from "../time.js";
import { gettext, gold, seconds } from "../words.js";
import { drawing } from "./art.js";
import { isDaily } from "./daily.js";
import { paceControls } from "./pacing.js";

const hasTouch = matchMedia("(any-pointer: coarse)").matches;
// A computer's browser has the call and no motor, and Firefox for Android ignores it.
const canVibrate =
  "vibrate" in navigator &&
  matchMedia("(pointer: coarse)").matches &&
  !navigator.userAgent.includes("Firefox");

/** @param {State} state */
export function tools(state) {
  const view = shownMatch(state);
  const canStand = !view && state.room.seat !== null && state.room.table.status === "waiting";
  const rules = { "data-action": "rules", "aria-haspopup": "dialog" };
  return [
    wallet(state),
    ...(view ? helpButtons(state, view) : []),
    view?.phase !== "finished" && iconButton("rules", gettext("This table's rules"), rules),
    canStand && iconButton("door", gettext("Leave the table"), { "data-action": "stand" }),
    view && panelButton(state, "notes", gettext("Score sheet")),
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
function helpButtons(state, view) {
  if (!isPlayingSolo(state, view) || isDaily(state)) return [];
  const undo = { "data-action": "undo", "aria-disabled": !canUndo(state, view) };
  const hint = { "data-action": "hint", "aria-disabled": playableMoves(state, view).length === 0 };
  return [
    view.practice && iconButton("undo", gettext("Take my move back"), undo),
    iconButton("hint", gettext("Hint"), { ...hint, "data-on": isCoachOn(state) }),
  ];
}

/**
 * For the top of whatever lies over the table. Its room is kept, so nothing moves when it shows.
 * @param {State} state
 */
export function turnSign(state) {
  const view = shownMatch(state);
  const isOwnTurn = view !== null && playableMoves(state, view).length > 0;
  const clock = isOwnTurn && view.seat !== null && view.players[view.seat].clock;
  return h(
    "div",
    { class: "turn-sign", role: "status" },
    isOwnTurn && gettext("Your turn"),
    clock &&
      counter(() =>
        h("span", { "aria-hidden": true }, ` · ${seconds(timeLeft(state, clock).left)}`),
      ),
  );
}

/** @param {State} state */
export function wallet({ room }) {
  if (room.gold === null) return null;
  return h("p", { class: "wallet" }, `${gettext("Wallet")}: `, h("b", {}, gold(room.gold)));
}

/** In full, since a phone's bar has room for only their first words. */
export function houseRules() {
  const inBar = [...document.querySelectorAll(".game-name .house-rule")];
  const rules = inBar.map((rule) => rule.textContent).join(" · ");
  return (
    rules !== "" && h("p", { class: "house-rules" }, gettext("House rules: %(rules)s", { rules }))
  );
}

/** @param {State} state */
function menu(state) {
  const view = shownMatch(state);
  const playing = view !== null && view.seat !== null && view.phase !== "finished";
  return h(
    "div",
    { class: "menu paper", role: "group", "aria-label": gettext("Menu") },
    turnSign(state),
    wallet(state),
    paceControls(state, view),
    view && practiceSwitches(state, view),
    newPartnersButton(state),
    optionSwitch("largeCards", gettext("Large cards")),
    optionSwitch("fourColours", gettext("Four-colour deck")),
    hasTouch && optionSwitch("oneTap", gettext("Play a card with one tap")),
    optionSwitch("lowCardsFirst", gettext("Low cards first")),
    optionSwitch("playSoleCard", gettext("Play my only legal card for me")),
    optionSwitch("sound", gettext("Sound")),
    canVibrate && optionSwitch("vibration", gettext("Vibrate on my turn")),
    h("push-offer", { reason: "table" }),
    playing &&
      h(
        "div",
        { class: "button-row" },
        view.surrender && button("surrender", gettext("Surrender")),
        isDaily(state)
          ? h("a", { class: "button", href: state.setup.competitionUrl }, gettext("Go on later"))
          : button("leave", gettext("Leave")),
      ),
  );
}

/**
 * Plays again with other partners. Two people among bots have one other way to sit, so it says which.
 * @param {State} state
 */
function newPartnersButton({ setup, tableMovedOn, room: { seat, table } }) {
  const mayPlayAgain = table.status === "finished" && seat !== null && !tableMovedOn;
  if (!mayPlayAgain || !setup.partners || setup.kind === "practice" || setup.competition)
    return null;
  const held = table.seats.flatMap((occupant, each) => (occupant?.name ? [each] : []));
  const arePartners = held[1] - held[0] === table.seats.length / 2;
  let label = arePartners ? gettext("Play as rivals") : gettext("Play as partners");
  if (held.length !== 2) label = gettext("Change partners");
  return button("new-partners", label, "", { "aria-disabled": table.new_partners });
}

/**
 * @param {Option} option
 * @param {string} label
 */
function optionSwitch(option, label) {
  return toggle(label, options[option], { "data-action": "option", "data-key": option });
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function practiceSwitches(state, view) {
  if (!isPractising(state, view)) return null;
  return [
    toggle(gettext("Coach on every turn"), isCoachOn(state), { "data-action": "coach" }),
    view.practice &&
      toggle(gettext("Play with a clock"), view.practice.clock, { "data-action": "clock" }),
  ];
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {Record<string, string>} action
 */
function toggle(label, isOn, action) {
  return h("button", { class: "switch", role: "switch", "aria-checked": isOn, ...action }, label);
}
