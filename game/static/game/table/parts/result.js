/** The panel after a deal, and after the match. What to do next stays in sight at its foot. */

/** @import {Child} from "../dom.js" */
/** @import {MatchView, State} from "../types.js" */

import { button, byId, classes, h } from "../dom.js";
import { isTrickLingering, shownMatch } from "../state.js";
import { remaining } from "../time.js";
import { gettext, seconds } from "../words.js";
import { drawing } from "./art.js";
import { dailySpread } from "./daily.js";
import { fairnessButton } from "./fairness.js";
import { kittyRevealed } from "./kitty.js";
import { minusSentences } from "./minuses.js";
import { nextDealButton } from "./pacing.js";
import { waitsForPlayers } from "./prompt.js";
import { hasNotedReview, resultNotes } from "./result-notes.js";
import { sheet } from "./sheet.js";
import { contractSummary, departures, departuresInMatch, places } from "./standings.js";
import { blockedCompany } from "./subject.js";

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function result(state, view) {
  const row = view.sheet.at(-1);
  if (!row || view.deal?.phase !== "done") return null;
  const { standings, deal_index } = view;
  const lastDeal = [
    paragraph(contractSummary(state, view, row)),
    ...minusSentences(state, view).map((text) => text && h("p", { class: "why" }, text)),
    dailySpread(state, view),
    kittyRevealed(view.deal),
  ];
  const outcome = standings
    ? [
        ...departuresInMatch(state, view).map(paragraph),
        places(state, view, standings),
        hadHelp(state),
        ...resultNotes(state),
        leftOffBoards(state),
        ...lastDeal,
        accountOffer(state),
      ]
    : [...departures(state, view, deal_index).map(paragraph), ...lastDeal];
  const title = standings ? matchTitle(view, state.room.played) : dealTitle(view);
  return h(
    "section",
    {
      class: classes(
        "result paper",
        !!standings && "final",
        isTrickLingering(state) && "held-back",
      ),
      tabindex: 0,
      "aria-labelledby": "result-title",
    },
    h("h2", { id: "result-title" }, title),
    h(
      "div",
      { class: "pages" },
      outcome.some(Boolean) && h("div", { class: "outcome", tabindex: 0 }, outcome),
      !standings &&
        h("div", { class: "scores" }, sheet(state, view, view.sheet.length), fairnessButton(state)),
    ),
    h("footer", {}, standings ? whatNext(state, view) : nextDeal(state, view)),
    lastSaid(state),
  );
}

/** @param {MatchView} view */
export function dealTitle({ deal_index }) {
  return gettext("Deal %(number)s is over", { number: deal_index + 1 });
}

/**
 * @param {MatchView} view
 * @param {number | null} seat One who left has no seat in the view.
 */
export function matchTitle(view, seat = view.seat) {
  if (seat !== null && view.forfeits.includes(seat)) return gettext("You forfeited the match");
  const won = seat !== null && view.standings?.places[seat] === 1;
  return won ? gettext("You won the match!") : gettext("The match is over");
}

/** @param {string | null} text */
function paragraph(text) {
  return text && h("p", {}, text);
}

/** @param {string} text */
function countdown(text) {
  return h("p", { class: "help", role: "timer" }, text);
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function nextDeal(state, view) {
  if (view.unwatched && !view.paused) return [view.seat === null && countdown(waitsForPlayers())];
  if (view.next_deal_in === null) return [countdown(gettext("The match is paused."))];
  const count = seconds(remaining(view.next_deal_in, state.matchAt));
  const wait = gettext("The next deal starts in %(count)s s.", { count });
  return [nextDealButton(state, view), countdown(wait)];
}

/**
 * @param {State} state
 * @param {MatchView} view
 * @returns {Child[]}
 */
function whatNext(state, view) {
  const { roomAt, tableMovedOn, setup } = state;
  const { seat, table, barred } = state.room;
  /** @param {Child[]} controls */
  const row = (...controls) => h("div", { class: "button-row" }, controls);
  const review = !view.shuffle.withheld && reviewLink(state);
  if (setup.competition) return [row(resultsLink(state), review)];
  if (barred) {
    const why = gettext("The host has removed you from this table.");
    return [h("p", { class: "help", role: "status" }, why), row(review, lobbyLink())];
  }
  if (tableMovedOn) {
    return [
      row(button("catch-up", gettext("See the table")), review, lobbyLink()),
      h("p", { class: "help" }, gettext("The others went on, and your seat was freed.")),
    ];
  }
  if (seat === null || table.status !== "finished") return [row(review, lobbyLink())];
  const accepted = table.seats[seat]?.wants_rematch ?? false;
  const count =
    table.rematch_closes_in === null ? null : seconds(remaining(table.rematch_closes_in, roomAt));
  const news = newsOfSeats(table);
  return [
    news !== "" && h("p", { class: "help", role: "status" }, news),
    ...blockedCompany(state),
    row(
      button("rematch", gettext("Play again"), "primary", { "aria-disabled": accepted }),
      review,
      button("stand", gettext("Back to the lobby")),
    ),
    count !== null &&
      countdown(
        accepted
          ? gettext("Waiting for the others: %(count)s s", { count })
          : gettext("Your seat is kept for %(count)s s more.", { count }),
      ),
  ];
}

/**
 * How the next match's seats will differ from the last one's.
 * @param {State["room"]["table"]} table
 */
function newsOfSeats({ seats, match, next_up, new_partners }) {
  const names = seats
    .flatMap((occupant) => occupant?.name ?? [])
    .filter((name) => !match?.names.includes(name))
    .join(", ");
  const signingUp = seats.flatMap((each) => (each?.signing_up ? [each.name] : [])).join(", ");
  const news = [
    signingUp && gettext("Signing up: %(names)s", { names: signingUp }),
    names && gettext("New at the table: %(names)s", { names }),
    next_up.length > 0 && waitingForSeats(next_up),
    new_partners && gettext("Partners will change."),
  ];
  return news.filter(Boolean).join(" · ");
}

/** @param {string[]} names */
export function waitingForSeats(names) {
  return gettext("Waiting for a seat: %(names)s", { names: names.join(", ") });
}

/**
 * The panel hides the seats and their bubbles, so this shows beside the chat's button.
 * @param {State} state
 */
function lastSaid({ chat }) {
  const line = chat.lines.filter(({ name }) => name !== null).at(-1);
  const attributes = { class: "last-said", "aria-hidden": true };
  return line && h("p", attributes, h("b", {}, `${line.name}: `), h("bdi", {}, line.text));
}

/** @param {State} state */
function hadHelp({ room: { table } }) {
  const why = gettext("This match counts for nothing: it had a hint, or a move taken back.");
  return table.match?.helped && h("p", { class: "help", "data-helped": "" }, why);
}

/** @param {State} state */
function leftOffBoards({ room: { table, played } }) {
  if (played === null || table.match?.ratings[played]?.counted !== false) return null;
  const why = gettext(
    "This match is rated, but the gold and wins boards leave it out: it was among new accounts, or people who mostly play together.",
  );
  return h("p", { class: "help", "data-uncounted": "" }, why);
}

/** @param {State} state */
function accountOffer(state) {
  if (!state.setup.signUpUrl || state.room.played === null) return null;
  return h(
    "p",
    { class: "help" },
    state.room.seat === null || state.tableMovedOn
      ? gettext("Become a member, and keep this match.")
      : gettext("Become a member, and keep this match and your seat."),
  );
}

/**
 * What the bar offers once the match is over.
 * @param {State} state
 */
export function resultTools(state) {
  const view = shownMatch(state);
  if (view?.phase !== "finished") return [];
  const isGuest = Boolean(state.setup.signUpUrl) && state.room.played !== null;
  return [isGuest && signUpLink(state), !view.shuffle.withheld && recordButton(state)];
}

/** @param {State} state */
function recordButton({ room: { table } }) {
  if (!table.match) return null;
  const label = gettext("Download the match record");
  const link = { href: table.match.record_url, download: "", "data-action": "record" };
  const named = { class: "icon-button", "aria-label": label, title: label };
  return h("a", { ...named, ...link }, drawing("download"));
}

/**
 * @param {State} state
 * @param {string} [style]
 */
export function signUpLink({ setup }, style = "") {
  const link = { class: `button ${style}`, href: setup.signUpUrl ?? "", "data-action": "signup" };
  return h("a", link, gettext("Sign up"));
}

/**
 * The match's own page has the rest: the replay, the record and the challenge.
 * @param {State} state
 */
function reviewLink(state) {
  const { table, played } = state.room;
  if (!table.match) return null;
  if (hasNotedReview(state)) return button("review", gettext("Review"));
  const link = { class: "button", href: table.match.url, "data-action": "match" };
  return h("a", link, played === null ? gettext("Replay") : gettext("Review"));
}

/**
 * @param {State} state
 * @param {string} label
 */
export function recordLink({ room }, label) {
  const { match } = room.table;
  return match && h("a", { href: match.record_url, download: "", "data-action": "record" }, label);
}

/** @param {State} state */
export function resultsLink({ setup, room }) {
  const link = { class: "button primary", href: setup.competitionUrl, "data-action": "results" };
  return h(
    "a",
    link,
    room.table.match?.cancelled ? gettext("Go back") : gettext("See the results"),
  );
}

export function lobbyLink() {
  return h(
    "a",
    { class: "button", href: byId("home").getAttribute("href") },
    gettext("Back to the lobby"),
  );
}
