/** The table page. It draws what the server sends, and holds no rules of its own. */

import { press } from "./actions.js";
import { byId, patch } from "./dom.js";
import { confirmation } from "./parts/confirmation.js";
import { stage, tools } from "./parts/stage.js";
import { Session } from "./session.js";
import { initialState, shownMatch } from "./state.js";
import { isSecondTap } from "./taps.js";

const CLOCK_TICK = 250;

const root = byId("table");
const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
const state = initialState(JSON.parse(byId("setup").textContent ?? ""));
const session = new Session(state, draw);

function draw() {
  const view = shownMatch(state);
  patch(byId("tools"), tools(state));
  patch(byId("stage"), stage(state));
  root.dataset.seat = String((view ? view.seat : state.room.seat) ?? "");
  root.dataset.phase = view?.phase ?? "waiting";
  if (state.room.seat !== null) root.querySelector(".own-table")?.remove(); // It is this one now.

  const question = confirmation(state);
  patch(dialog, question ?? []);
  if (!question) state.confirming = null;
  if (question && !dialog.open) dialog.showModal();
  if (!question && dialog.open) dialog.close();
}

root.addEventListener("click", (click) => {
  const control = click.target instanceof Element && click.target.closest("button");
  if (!control || isSecondTap(click)) return;
  press(session, control);
  draw();
});
dialog.addEventListener("cancel", () => (state.confirming = null));
setInterval(() => document.hidden || draw(), CLOCK_TICK);
draw();
