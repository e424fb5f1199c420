/** A lesson's page. The table's own parts draw it, and the server judges every choice. */

/** @import {MatchView} from "../table/types.js" */

import { picks, pressToBury } from "../table/burying.js";
import { pressCard, putCardBack } from "../table/choosing.js";
import { button, byId, h, patch } from "../table/dom.js";
import { movingCards } from "../table/effects/motion.js";
import { keepingFocus, moveFocus } from "../table/focus.js";
import { fitting } from "../table/layout.js";
import { shownHands } from "../table/parts/cards.js";
import { felt } from "../table/parts/felt.js";
import { promptText } from "../table/parts/prompt.js";
import { initialState } from "../table/state.js";
import { isByTouch, isSecondTap } from "../table/taps.js";
import { gettext } from "../table/words.js";
import { Teacher } from "./teacher.js";

const root = byId("table");
const state = initialState(JSON.parse(byId("setup").textContent ?? ""));
const teacher = new Teacher(state, JSON.parse(byId("question").textContent ?? ""), update);

function update() {
  keepingFocus(() => movingCards(() => fitting(draw)));
}

function draw() {
  const view = state.match?.view;
  if (!view) return;
  const hands = shownHands(state, view);
  const own = hands.find(({ slot }) => slot === "own");
  patch(byId("stage"), [words(), felt(state, view, hands, caption(view)), own?.element]);
  Object.assign(root.dataset, { phase: view.phase, lesson: teacher.phase });
}

function words() {
  const tone = teacher.phase === "finished" ? "right" : teacher.phase;
  const attributes = { class: "teacher paper", role: "status", "data-tone": tone };
  return h("div", attributes, h("p", {}, teacher.words));
}

/** @param {MatchView} view */
function caption(view) {
  const { phase, objection } = teacher;
  if (phase === "asking") {
    const line = h("p", { id: "prompt", role: "status" }, objection || promptText(state, view));
    return h("div", { class: `prompt ${objection ? "objection" : "urgent"}` }, line);
  }
  const ending = /** @type {HTMLTemplateElement} */ (byId("ways-on"));
  const ways = {
    showing: [],
    right: [button("ask", gettext("Continue"), "primary")],
    wrong: [button("ask", gettext("Take it back"), "primary")],
    finished: [...document.importNode(ending.content, true).children],
  };
  return h("div", { class: "ways-on" }, ways[phase]);
}

/**
 * @param {string} move
 * @param {boolean} byTouch
 */
function choose(move, byTouch) {
  const view = state.match?.view;
  if (!view?.deal || teacher.phase !== "asking" || state.pending) return;
  const [verb, card] = move.split(" ");
  const reason = verb === "play" && view.deal.forbidden[card];
  teacher.objection = "";
  if (reason) {
    putCardBack(state);
    teacher.objection = state.setup.reasons[reason];
  } else if (verb === "play") {
    pressCard(teacher, view, card, byTouch);
  } else if (verb === "bury") {
    pressToBury(state, view, card);
    const { cards, isSending } = picks(state, view.deal);
    if (isSending) teacher.move(view.step, cards.map((each) => `bury ${each}`).join());
  } else {
    teacher.move(view.step, move);
  }
}

root.addEventListener("click", (click) => {
  if (!(click.target instanceof Element)) return;
  const control = click.target.closest("button");
  if (isSecondTap(click) && !control?.matches(".lifted")) return click.preventDefault();
  const { move, action } = control?.dataset ?? {};
  state.panel = action === "last-trick" && !state.panel ? action : null;
  if (move) choose(move, isByTouch(click));
  else if (action === "ask") teacher.ask();
  else putCardBack(state);
  update();
});
addEventListener("keydown", moveFocus);
addEventListener("resize", update);
teacher.ask();
