/** The panel after a deal, and after the match. What to do next stays in sight at its foot. */

/** @import {Child} from "../dom.js" */
/** @import {MatchView, State} from "../types.js" */

import { button, byId, classes, h } from "../dom.js";
import { isTrickLingering, remaining } from "../state.js";
import { gettext, seconds } from "../words.js";
import { dailySpread } from "./daily.js";
import { fairnessButton } from "./fairness.js";
import { kittyRevealed } from "./kitty.js";
import { nextDealButton } from "./pacing.js";
import { waitsForPlayers } from "./prompt.js";
import { sheet } from "./sheet.js";
import { contractSummary, departures, departuresInMatch, places } from "./standings.js";
import { blockedCompany } from "./subject.js";
import { wallet } from "./tools.js";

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
    dailySpread(state, view),
    kittyRevealed(view.deal),
  ];
  const outcome = standings
    ? [
        ...departuresInMatch(state, view).map(paragraph),
        places(state, view, standings),
        leftOffBoards(state),
        state.room.table.stake > 0 && wallet(state),
        challengeLink(state),
        accountOffer(state),
        !view.shuffle.withheld && matchLinks(state),
        ...lastDeal,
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
      h("div", { class: "scores" }, sheet(state, view, view.sheet.length), fairnessButton(state)),
    ),
    h("footer", {}, standings ? whatNext(state) : nextDeal(state, view)),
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
 * @returns {Child[]}
 */
function whatNext(state) {
  const { roomAt, tableMovedOn, setup } = state;
  const { seat, table, barred } = state.room;
  if (setup.competition) return [resultsLink(state)];
  if (barred) {
    const why = gettext("The host has removed you from this table.");
    return [h("p", { class: "help", role: "status" }, why), lobbyLink()];
  }
  if (tableMovedOn) {
    return [
      h("div", { class: "button-row" }, button("catch-up", gettext("See the table")), lobbyLink()),
      h("p", { class: "help" }, gettext("The others went on, and your seat was freed.")),
    ];
  }
  if (seat === null || table.status !== "finished") return [lobbyLink()];
  const accepted = table.seats[seat]?.wants_rematch ?? false;
  const count =
    table.rematch_closes_in === null ? null : seconds(remaining(table.rematch_closes_in, roomAt));
  const news = newsOfSeats(table);
  return [
    news !== "" && h("p", { class: "help", role: "status" }, news),
    ...blockedCompany(state),
    h(
      "div",
      { class: "button-row" },
      button("rematch", gettext("Play again"), "primary", { "aria-disabled": accepted }),
      setup.partners &&
        setup.kind !== "practice" &&
        button("new-partners", newPartnersLabel(table), "", {
          "aria-disabled": table.new_partners,
        }),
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
 * Two people among bots have only one other way to sit, so the button says which.
 * @param {State["room"]["table"]} table
 */
function newPartnersLabel({ seats }) {
  const held = seats.flatMap((occupant, seat) => (occupant?.name ? [seat] : []));
  if (held.length !== 2) return gettext("Change partners");
  const arePartners = held[1] - held[0] === seats.length / 2;
  return arePartners ? gettext("Play as rivals") : gettext("Play as partners");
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
    { class: "account-offer" },
    state.room.seat === null || state.tableMovedOn
      ? gettext("Become a member, and keep this match.")
      : gettext("Become a member, and keep this match and your seat."),
    signUpLink(state),
  );
}

/**
 * @param {State} state
 * @param {string} [style]
 */
export function signUpLink({ setup }, style = "") {
  const link = { class: `button ${style}`, href: setup.signUpUrl ?? "", "data-action": "signup" };
  return h("a", link, gettext("Sign up"));
}

/** @param {State} state */
function challengeLink({ setup, room: { table, played } }) {
  if (setup.kind !== "practice" || setup.competition || played === null || !table.match)
    return null;
  const link = {
    class: "button",
    href: `${table.match.url}challenge/`,
    "data-action": "challenge",
  };
  return h("a", link, gettext("Challenge a friend"));
}

/** @param {State} state */
function matchLinks(state) {
  const { table } = state.room;
  if (!table.match) return null;
  return h(
    "p",
    { class: "match-links" },
    h("a", { href: table.match.url, "data-action": "match" }, gettext("Replay and review")),
    recordLink(state, gettext("Download the match record")),
  );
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
