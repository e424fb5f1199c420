/** What each control does when it is pressed. */

/** @import {Session} from "./session.js" */

import { byId } from "./dom.js";
import { playableMoves, shownMatch } from "./state.js";
import { clearToast, toast } from "./toast.js";
import { gettext } from "./words.js";

/**
 * @param {Session} session
 * @param {HTMLElement} control
 */
export function press(session, control) {
  const { move, action } = control.dataset;
  if (move) makeMove(session, move);
  else if (action && control.ariaDisabled !== "true") act(session, action, control);
}

/**
 * @param {Session} session
 * @param {string} move
 */
function makeMove(session, move) {
  const { state } = session;
  const view = shownMatch(state);
  if (!view || view.seat === null) return;
  state.confirming = null;
  if (move === "leave") {
    session.depart({ type: "move", step: view.step, move });
  } else if (move === "surrender") {
    session.request({ type: "move", step: view.step, move });
  } else if (playableMoves(state, view).includes(move)) {
    clearToast();
    session.move(view.step, move);
  } else if (view.players[view.seat].control !== "member") {
    toast(state.setup.reasons.taken_over);
  } else if (!state.pending) {
    const [, card] = move.split(" ");
    toast(state.setup.reasons[view.deal?.forbidden[card] ?? "bad_bid"]);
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
  const seat = Number(control.dataset.position);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    sit: () => session.request({ type: "sit", seat }),
    stand: () => session.depart({ type: "stand" }),
    "add-bot": () => session.request({ type: "add_bot", seat }),
    "clear-seat": () => session.request({ type: "clear_seat", seat, version }),
    "remove-member": () => (state.confirming = { seat, name: seats[seat]?.name ?? "" }),
    start: () => session.request({ type: "start", version }),
    rematch: () => session.request({ type: "rematch" }),
    back: () => session.request({ type: "back" }),
    solo: () => /** @type {HTMLFormElement} */ (byId("solo")).submit(),
    leave: () => (state.confirming = "leave"),
    surrender: () => (state.confirming = "surrender"),
    cancel: () => (state.confirming = null),
    notes: () => (state.notesOpen = !state.notesOpen),
    copy: copyLink,
    // Closing the share sheet rejects, and is no error.
    share: () => navigator.share({ title: document.title, url: location.href }).catch(() => {}),
  };
  actions[action]?.();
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
