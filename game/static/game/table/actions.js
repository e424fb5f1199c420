/** What each control does when it is pressed. */

/** @import {Option} from "./options.js" */
/** @import {Session} from "./session.js" */
/** @import {Help, Panel, State, Subject} from "./types.js" */

import { pressToBury } from "./burying.js";
import { sendDraft } from "./chat.js";
import { pressCard, putCardBack } from "./choosing.js";
import { byId } from "./dom.js";
import { askToBeFriends, chooseFriends } from "./friends.js";
import { toggleOption } from "./options.js";
import { openRules } from "./parts/rules.js";
import { acceptHelp, askForHelp } from "./practice.js";
import { keptOutByBots, playableMoves, shownMatch } from "./state.js";
import { dismissTip, outgrowTip } from "./tips.js";
import { clearToast, toast } from "./toast.js";
import { gettext } from "./words.js";

/**
 * @param {Session} session
 * @param {HTMLElement} control
 * @param {boolean} byTouch
 */
export function press(session, control, byTouch) {
  const { move, action } = control.dataset;
  if (move) makeMove(session, move, byTouch);
  else if (action && control.ariaDisabled !== "true") act(session, action, control);
}

/**
 * Escape, or a tap on the baize: closes the open panel, or else puts the chosen card back.
 * @param {State} state
 */
export function dismiss(state) {
  if (state.panel) closePanel(state);
  else putCardBack(state);
}

/**
 * @param {Session} session
 * @param {string} move
 * @param {boolean} byTouch
 */
function makeMove(session, move, byTouch) {
  const { state } = session;
  const view = shownMatch(state);
  if (!view || view.seat === null) return;
  state.confirming = state.panel = null;
  const [verb, card] = move.split(" ");
  if (verb === "leave") {
    session.depart({ type: "move", step: view.step, move });
  } else if (verb === "surrender") {
    session.request({ type: "move", step: view.step, move });
  } else if (verb === "play") {
    pressCard(session, view, card, byTouch);
  } else if (verb === "bury") {
    pressToBury(state, view, card);
  } else if (playableMoves(state, view).includes(move)) {
    clearToast();
    outgrowTip(view);
    session.move(view.step, move);
  }
}

/**
 * @param {Session} session
 * @param {string} action
 * @param {HTMLElement} control
 */
function act(session, action, control) {
  const { state } = session;
  const { version, seats } = state.room.table;
  const { key, position, member = "", line } = control.dataset;
  const seat = Number(position);
  const start = () => session.request({ type: "start", version });
  /** @type {Record<string, () => unknown>} */
  const actions = {
    sit: () => session.request({ type: "sit", seat: position ? seat : null }),
    "swap-seats": () => session.request({ type: "sit", seat }),
    "shuffle-seats": () => session.request({ type: "shuffle_seats" }),
    "wait-for-seat": () => session.request({ type: "wait_for_seat" }),
    "stop-waiting": () => session.request({ type: "wait_for_seat", waiting: false }),
    "wait-longer": () => session.request({ type: "wait_longer" }),
    stand: () => session.depart({ type: "stand" }),
    "add-bot": () => session.request({ type: "add_bot", seat }),
    "clear-seat": () => session.request({ type: "clear_seat", seat, version }),
    "remove-member": () => (state.confirming = { seat, name: seats[seat]?.name ?? "" }),
    start: () => (keptOutByBots(state).length ? askFirst(state, "start") : start()),
    "start-anyway": start,
    rematch: () => session.request({ type: "rematch" }),
    "new-partners": () => sendQuickly(session, { type: "rematch", new_partners: true }),
    back: () => session.request({ type: "back" }),
    claim: () => session.request({ type: "claim", step: state.match?.view.step }),
    pause: () => sendQuickly(session, { type: "pause", paused: true }),
    resume: () => session.request({ type: "pause", paused: false }),
    pace: () => session.request({ type: "pace", pace: key }),
    "next-deal": () => session.request({ type: "next_deal" }),
    "dismiss-tip": () => dismissTip(key ?? ""),
    solo: () => /** @type {HTMLFormElement} */ (byId("solo")).submit(),
    review: () => /** @type {HTMLFormElement} */ (byId("noted-review")).submit(),
    "take-up": () => /** @type {HTMLFormElement} */ (byId("take-up")).submit(),
    "sit-for-gold": () => /** @type {HTMLFormElement} */ (byId("sit-for-gold")).submit(),
    leave: () => askFirst(state, "leave"),
    surrender: () => askFirst(state, "surrender"),
    fairness: () => (state.confirming = "fairness"),
    hint: () => askForHelp(session, "hint"),
    undo: () => askForHelp(session, "undo"),
    coach: () => askForHelp(session, "coach"),
    "accept-help": () => acceptHelp(session, /** @type {Help} */ (key)),
    clock: () => session.request({ type: "clock", on: !state.match?.view.practice?.clock }),
    "hint-suit": () => state.hint && (state.hint.shownSuit = key),
    "dismiss-hint": () => (state.hint = null),
    rules: () => openRules(state),
    cancel: () => (state.confirming = null),
    menu: () => togglePanel(state, "menu"),
    notes: () => togglePanel(state, "notes"),
    "last-trick": () => togglePanel(state, "last-trick"),
    close: () => closePanel(state),
    send: () => sendDraft(session),
    phrase: () => sendQuickly(session, { type: "phrase", phrase: key }),
    emoji: () => sendQuickly(session, { type: "emoji", emoji: key }),
    subject: () => (state.confirming = { member, line: line ? Number(line) : null }),
    report: () =>
      actOnSubject(session, ({ member: name, line }) =>
        line === null
          ? { type: "report_player", name, ground: key }
          : { type: "report_line", line, ground: key },
      ),
    block: () =>
      actOnSubject(session, ({ member: name }) => ({ type: "block", name, kind: key ?? null })),
    "add-friend": () => askToBeFriends(state, member),
    "invite-friends": chooseFriends,
    "read-warning": () => session.request({ type: "read_warning", id: Number(key) }),
    option: () => toggleOption(/** @type {Option} */ (key)),
    "catch-up": () => session.catchUp(),
    copy: copyLink,
    // Closing the share sheet rejects, and is no error.
    share: () => navigator.share({ title: document.title, url: location.href }).catch(() => {}),
  };
  actions[action]?.();
}

/**
 * The panel makes way, so that the player sees what comes of it.
 * @param {Session} session
 * @param {object} message
 */
function sendQuickly(session, message) {
  if (session.request(message)) session.state.panel = null;
}

/**
 * @param {Session} session
 * @param {(subject: Subject) => object} message
 */
function actOnSubject(session, message) {
  const { confirming } = session.state;
  if (!confirming || typeof confirming === "string" || !("member" in confirming)) return;
  if (session.request(message(confirming))) session.state.confirming = null;
}

/**
 * @param {State} state
 * @param {"leave" | "surrender" | "start"} question
 */
function askFirst(state, question) {
  closePanel(state);
  state.confirming = question;
}

/**
 * @param {State} state
 * @param {Panel} panel
 */
function togglePanel(state, panel) {
  if (state.panel === panel) closePanel(state);
  else state.panel = panel;
}

/**
 * The focus goes back to the button that opened it.
 * @param {State} state
 */
function closePanel(state) {
  const opener = document.querySelector(`[data-action="${state.panel}"][aria-expanded]`);
  if (opener instanceof HTMLElement) opener.focus();
  state.panel = null;
}

async function copyLink() {
  const field = /** @type {HTMLInputElement} */ (byId("link"));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(gettext("The link is copied."), "good");
  } catch {
    // There is no clipboard without HTTPS.
    toast(gettext("The link is selected. Copy it from there."), "good");
  }
}
