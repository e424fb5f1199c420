/** Puts the parts together, for whatever the table is doing now. */

/** @import {Child} from "../dom.js" */
/** @import {State} from "../types.js" */

import { button, h } from "../dom.js";
import { isTrickLingering, shownMatch } from "../state.js";
import { gettext } from "../words.js";
import { advice } from "./advice.js";
import { shownHands } from "./cards.js";
import { chat } from "./chat.js";
import { isDaily } from "./daily.js";
import { felt } from "./felt.js";
import { prompt, wayBack } from "./prompt.js";
import { lobbyLink, result, resultsLink } from "./result.js";
import { notes } from "./sheet.js";
import { waitingRoom } from "./waiting.js";

/** @param {State} state */
export function stage(state) {
  const offline =
    state.offline && h("p", { class: "offline", role: "status" }, gettext("Reconnecting…"));
  const view = shownMatch(state);
  if (isPutDown(state)) return [h("div", { class: "felt" }), putDown(state), side(state), offline];
  if (!view) return [...withoutMatch(state), side(state), offline];
  // The last trick is seen where it was played, before the table makes room for the result.
  const matchOver = view.phase === "finished" && !isTrickLingering(state);
  const hands = shownHands(state, view);
  return [
    felt(state, view, hands, prompt(state, view)),
    !matchOver && hands.find(({ slot }) => slot === "own")?.element,
    advice(state, view),
    wayBack(view),
    result(state, view),
    side(state, notes(state, view)),
    offline,
  ];
}

/**
 * @param {State} state
 * @param {Child} [above]
 */
function side(state, above) {
  const { seat, table } = state.room;
  const mayChat = table.status !== "closed" && (seat !== null || state.setup.spectators);
  return (above || mayChat) && h("div", { class: "side" }, above, mayChat && chat(state));
}

/** @param {State} state */
function withoutMatch(state) {
  const { seat, table } = state.room;
  if (table.status === "waiting") return waitingRoom(state);
  const empty = h("div", { class: "felt" });
  if (table.status !== "closed" && (seat !== null || state.setup.spectators)) return [empty]; // The view is on its way.
  const satHere = state.lostSeat || state.room.played !== null;
  let reason = gettext("This table is closed to spectators.");
  if (satHere) reason = gettext("You have left this match.");
  if (table.status === "closed") reason = gettext("This table has closed.");
  if (table.match?.cancelled) reason = gettext("This match was cancelled.");
  const refund = table.match?.cancelled && table.stake > 0 && gettext("Every stake is returned.");
  return [
    empty,
    h(
      "section",
      { class: "result paper", tabindex: 0 },
      h("h2", {}, reason),
      refund && h("p", {}, refund),
      state.setup.competition ? resultsLink(state) : lobbyLink(),
    ),
  ];
}

/**
 * Whether a solo player's seat was freed, while their phone slept or they sat down elsewhere.
 * @param {State} state
 */
function isPutDown({ room: { seat, played, left, table }, setup }) {
  return (
    setup.kind === "practice" &&
    table.status === "playing" &&
    seat === null &&
    played !== null &&
    !left
  );
}

/** @param {State} state */
function putDown(state) {
  const link = {
    class: "button primary",
    href: state.setup.competitionUrl,
    "data-action": "go-on",
  };
  const [title, control] = isDaily(state)
    ? [gettext("Your daily match is waiting for you."), h("a", link, gettext("Continue"))]
    : [
        gettext("Your match is waiting for you."),
        button("take-up", gettext("Continue"), "primary"),
      ];
  return h("section", { class: "result paper", tabindex: 0 }, h("h2", {}, title), control);
}
