/** Asks before a step that costs somebody something, and shows what. */

/** @import {Child} from "../dom.js" */
/** @import {Help, MatchView, State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { isPractising } from "../practice.js";
import { keptOutByBots, nameInMatch, shownMatch } from "../state.js";
import { gettext, gold, signed } from "../words.js";
import { fairnessDialog } from "./fairness.js";
import { minusLabel } from "./minuses.js";
import { rulesDialog } from "./rules.js";
import { subjectDialog } from "./subject.js";

/**
 * Null if nothing is being asked, or if the table has moved past the question.
 * @param {State} state
 */
export function confirmation(state) {
  const { confirming } = state;
  const view = shownMatch(state);
  if (confirming === "fairness") return fairnessDialog(state);
  if (confirming === "rules") return rulesDialog();
  if (confirming === "hint" || confirming === "undo" || confirming === "coach") {
    return view && isPractising(state, view) ? helpDialog(confirming) : null;
  }
  if (confirming === "surrender") {
    if (!view?.surrender) return null;
    const consent = moveButton("surrender", gettext("Surrender"));
    return ask(
      gettext("Surrender this deal?"),
      surrenderCost(state, view, view.surrender),
      consent,
    );
  }
  if (confirming === "leave") {
    if (!view || view.seat === null || view.phase === "finished") return null;
    const cost = leavingCost(state, view).map((line) => h("p", {}, line));
    return ask(gettext("Leave the match?"), cost, moveButton("leave", gettext("Leave")));
  }
  if (confirming === "start") {
    const names = keptOutByBots(state).join(", ");
    if (!names || state.room.table.status !== "waiting") return null;
    const cost = gettext(
      "They keep their place for the next match. To play with them now, leave a seat free and wait.",
    );
    return ask(
      gettext("Start without %(names)s?", { names }),
      [h("p", {}, cost)],
      button("start-anyway", gettext("Start the match"), "primary"),
    );
  }
  if (confirming && "member" in confirming) return subjectDialog(state, confirming);
  const { status, seats } = state.room.table;
  if (!confirming || status === "playing" || seats[confirming.seat]?.name !== confirming.name)
    return null;
  return ask(
    gettext("Remove %(name)s?", { name: confirming.name }),
    [h("p", {}, gettext("They cannot sit at this table again."))],
    button("clear-seat", gettext("Remove"), "danger", { "data-position": confirming.seat }),
  );
}

/** @param {Help} help */
function helpDialog(help) {
  const labels = {
    hint: gettext("Show a hint"),
    undo: gettext("Take it back"),
    coach: gettext("Turn it on"),
  };
  const cost = gettext(
    "After a hint, the coach or a move taken back, a match adds nothing to your skill or your progress, and sets no score for a challenge.",
  );
  const consent = button("accept-help", labels[help], "primary", { "data-key": help });
  return ask(gettext("This match will not count"), [h("p", {}, cost)], consent);
}

/**
 * @param {string} question
 * @param {Child[]} cost
 * @param {Element} consent
 */
function ask(question, cost, consent) {
  return [
    h("h2", { id: "confirm-title" }, question),
    ...cost,
    h("div", { class: "button-row" }, button("cancel", gettext("Cancel")), consent),
  ];
}

/**
 * @param {string} move
 * @param {string} label
 */
function moveButton(move, label) {
  return h("button", { class: "button danger", "data-move": move, "aria-disabled": false }, label);
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @param {NonNullable<MatchView["surrender"]>} cost
 */
function surrenderCost(state, view, { points, forfeits, forfeiting, minuses }) {
  const scores = points.map((score, seat) =>
    h(
      "li",
      { class: classes(score < 0 && "sunk"), "data-position": seat },
      h("span", { class: "name" }, nameInMatch(state, seat)),
      minusLabel(state, minuses[seat]),
      h("strong", {}, score < 0 && `${gettext("Sinks")} `, signed(score)),
    ),
  );
  // What it costs comes before the points, so that nobody has to scroll to it.
  const forfeit = [
    [
      gettext("You forfeit the match: you win nothing, and are placed last."),
      ...forfeitCost(state),
    ].join(" "),
    ...forfeiting.filter((seat) => seat !== view.seat).map((seat) => partnersCost(state, seat)),
  ];
  return [
    ...(forfeits ? forfeit : []).map((line) => h("p", { class: "cost" }, line)),
    h(
      "p",
      {},
      gettext("The deal ends now. You and the seat opposite score as if you had missed your bids:"),
    ),
    h("ul", { class: "places" }, scores),
    forfeits && h("p", {}, gettext("The match goes on, and you cannot surrender in it again.")),
  ];
}

/**
 * @param {State} state
 * @param {number} seat
 */
function partnersCost(state, seat) {
  const { stake, rated, match } = state.room.table;
  const values = { name: nameInMatch(state, seat), gold: gold(stake) };
  if (match?.names[seat] === null) return gettext("Your partner forfeits with you.");
  const lost = gettext(
    "Your partner %(name)s forfeits too, and loses their stake: %(gold)s.",
    values,
  );
  return rated ? `${lost} ${gettext("It is a loss in their rating as well.")}` : lost;
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function leavingCost(state, view) {
  if (state.setup.competition === "challenge")
    return [gettext("Only your first try counts, and it will show that you left.")];
  if (state.setup.kind === "practice")
    return [gettext("This is practice, so leaving costs nothing.")];
  const takeover = gettext(
    "A bot takes your seat for the rest of the match, and you cannot come back to it.",
  );
  return [takeover, pointsCost(view).join(" "), forfeitCost(state).join(" ")].filter(Boolean);
}

/** @param {MatchView} view */
function pointsCost({ deal, phase, sides, pair_points_shared }) {
  if (pair_points_shared) {
    return [
      gettext("Your pair keeps all its points. Your partner plays on, but you forfeit the match."),
    ];
  }
  return [
    deal && phase !== "done"
      ? gettext("You win no points in this deal.")
      : gettext("You win no points in the next deal."),
    sides[0].length > 1
      ? gettext(
          "A minus in it still counts for your pair. Your partner plays on, but you forfeit the match.",
        )
      : gettext("You forfeit the match, and are placed after everyone who stays."),
  ];
}

/** @param {State} state */
function forfeitCost({ room: { table } }) {
  if (!table.stake) return [];
  const lost = gettext("You lose your stake: %(gold)s.", { gold: gold(table.stake) });
  const rated = gettext(
    "It counts as a loss in your rating, and if you do it often you wait longer between matches.",
  );
  return table.rated ? [lost, rated] : [lost];
}
