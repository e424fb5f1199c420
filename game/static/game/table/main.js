/** The table page. It draws what the server sends, and holds no rules of its own. */

import { dismiss, press } from "./actions.js";
import { chatField } from "./chat.js";
import { playUnprompted } from "./choosing.js";
import { dialog, showDialog } from "./dialog.js";
import { byId, patch } from "./dom.js";
import { Announcer } from "./effects/announcer.js";
import { Attention } from "./effects/attention.js";
import { movingCards } from "./effects/motion.js";
import { keepingFocus, moveFocus } from "./focus.js";
import { fitting } from "./layout.js";
import { startNews } from "./news.js";
import { confirmation } from "./parts/confirmation.js";
import { alarm } from "./parts/fairness.js";
import { resultTools } from "./parts/result.js";
import { stage } from "./parts/stage.js";
import { tools, turnSign } from "./parts/tools.js";
import { askTheCoach } from "./practice.js";
import { SeatOffers } from "./seat-offers.js";
import { Session } from "./session.js";
import { initialState, shownMatch } from "./state.js";
import { isByTouch, isSecondTap } from "./taps.js";
import { keepDrawn } from "./time.js";
import { keepToastClear } from "./toast.js";

const root = byId("table");
const state = initialState(JSON.parse(byId("setup").textContent ?? ""));
const announcer = new Announcer(state);
const attention = new Attention(state);
const session = new Session(state, update);
const seatOffers = new SeatOffers(session);

function update() {
  keepDrawn(catchUp);
}

function catchUp() {
  playUnprompted(session);
  askTheCoach(session);
  seatOffers.update();
  keepingFocus(() => movingCards(() => fitting(draw)));
  keepToastClear();
  announcer.update();
  attention.update();
}

function draw() {
  const view = shownMatch(state);
  if (state.panel === "chat") state.chat.readUpTo = state.chat.lines.at(-1)?.id ?? 0;
  patch(byId("tools"), [...resultTools(state), ...tools(state)]);
  patch(byId("alarm"), [view && alarm(state)]);
  patch(byId("stage"), stage(state));
  // With `:has` for this, Chromium would style the whole stage anew for each card that moves.
  const result = root.querySelector("#stage > .result:not(.held-back)");
  byId("stage").classList.toggle("under-result", result !== null);
  root.dataset.seat = String((view ? view.seat : state.room.seat) ?? "");
  root.dataset.phase = view?.phase ?? "waiting";
  if (state.room.seat !== null) root.querySelector(".own-table")?.remove(); // It is this one now.

  const question = confirmation(state);
  if (!question) state.confirming = null;
  showDialog(question && [turnSign(state), ...question]);
}

root.addEventListener("click", (click) => {
  if (!(click.target instanceof Element)) return;
  const control = click.target.closest("button");
  // A lifted card is waiting for just that second tap.
  if (isSecondTap(click) && !control?.matches(".lifted")) return;
  if (control) press(session, control, isByTouch(click));
  else if (click.target === chatField()) state.panel = "chat";
  else if (click.target.closest(".felt, .hand")) dismiss(state);
  update();
});
// A finger opens the chat without the keyboard, which would hide the one-tap phrases.
root.addEventListener("mousedown", (press) => {
  const isShut = !root.querySelector(".said")?.clientHeight;
  if (press.target === chatField() && isShut && isByTouch(press)) press.preventDefault();
});
root.addEventListener("input", () => {
  state.panel = "chat";
  update();
});
root.addEventListener("submit", (sending) => sending.preventDefault());
addEventListener("resize", update);
addEventListener("redraw", update);
// A sleeping phone's timers stand still, and its text size may have been changed meanwhile.
document.addEventListener("visibilitychange", update);
document.fonts.addEventListener("loadingdone", update);
// A line above the stage may come or go by itself. An observer must not resize what it observes.
new ResizeObserver(() => requestAnimationFrame(update)).observe(byId("stage"));
addEventListener("keydown", (key) => {
  // An Enter that is held down would play one turn after another.
  if (key.key === "Enter" && key.repeat) key.preventDefault();
  moveFocus(key);
  if (key.key !== "Escape" || dialog.open) return;
  dismiss(state);
  update();
});
dialog.addEventListener("cancel", () => (state.confirming = null));
dialog.addEventListener("close", update);
startNews();
update();
