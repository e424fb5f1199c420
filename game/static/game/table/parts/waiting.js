/** The table before a match: seats to take, bots to add, and the link to send. */

/** @import {Child} from "../dom.js" */
/** @import {Occupant, State} from "../types.js" */

import { friendsAreCalled } from "../company.js";
import { button, classes, h } from "../dom.js";
import { isPaused } from "../news.js";
import { needsAccount, playerName } from "../state.js";
import { hasCome, remaining } from "../time.js";
import { gettext, ratingText, seconds } from "../words.js";
import { drawing } from "./art.js";
import { bubble } from "./chat.js";
import { recordLink, waitingForSeats } from "./result.js";
import { avatar, tag } from "./seats.js";
import { blockedCompany, subjectButton } from "./subject.js";
import { houseRules } from "./tools.js";

/** Bots that are due within this can be put off. Beyond it there is time to call a friend. */
const SOON = 20_000;

/** @param {State} state */
export function waitingRoom(state) {
  const { seats } = state.room.table;
  const { partners } = state.setup;
  const taken = seats.filter(Boolean).length;
  const mayShuffle = partners && arranges(state) && taken > 1;
  const heading = h(
    "div",
    { class: "heading" },
    drawing("tea", "tea"),
    h(
      "p",
      {},
      h("strong", {}, `${taken}/${seats.length}`),
      partners ? gettext("Seats of one colour are partners.") : gettext("Everyone for themselves."),
    ),
    mayShuffle && button("shuffle-seats", gettext("Shuffle seats"), "quiet"),
  );
  return [
    h(
      "div",
      { class: classes("felt waiting", partners && "pairs"), "data-key": "waiting" },
      heading,
      h(
        "div",
        { class: "chairs" },
        seats.map((occupant, seat) => chair(state, seat, occupant)),
      ),
    ),
    h(
      "section",
      { class: "invite paper" },
      houseRules(),
      blockedCompany(state),
      nextStep(state),
      link(),
      programLink(state),
      recordLink(state, gettext("Download the last match's record")),
    ),
  ];
}

/** @param {State} state */
function isHost({ room }) {
  return room.seat !== null && room.seat === room.table.host;
}

/**
 * Whom quick play made host has no table of their own to arrange.
 * @param {State} state
 */
function arranges(state) {
  return isHost(state) && !state.setup.quick;
}

/**
 * The seats keep their places, so that a member can see themselves move.
 * @param {State} state
 * @param {number} seat
 * @param {Occupant | null} occupant
 */
function chair(state, seat, occupant) {
  const isOwn = seat === state.room.seat;
  const style = classes("seat", !occupant && "free", isOwn && "own");
  return h(
    "div",
    { class: style, "data-key": seat, "data-position": seat },
    occupant ? sitter(state, seat, occupant) : h("span", { class: "vacant" }, gettext("Free seat")),
    h("div", { class: "choices" }, !isOwn && choices(state, seat, occupant)),
  );
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {Occupant} occupant
 */
function sitter(state, seat, { name, avatar: picture, rating, absent, signing_up, would_wait }) {
  const isOwn = seat === state.room.seat;
  return h(
    "div",
    { class: "sitter" },
    h("div", { class: "portrait" }, avatar(picture)),
    !isOwn && subjectButton(name),
    bubble(state, seat),
    h(
      "div",
      { class: "about" },
      h("span", { class: "name" }, playerName(state, name, seat)),
      h(
        "div",
        { class: "tags" },
        isOwn && tag(gettext("You"), "highlight"),
        !isOwn && signing_up && tag(gettext("Signing up"), "warning"),
        !isOwn && !signing_up && absent && tag(gettext("Away"), "warning"),
        !isOwn && would_wait && tag(gettext("Would wait"), "highlight"),
        !state.setup.quick && seat === state.room.table.host && tag(gettext("Host")),
        rating && h("small", { class: "rating", title: gettext("Rating") }, ratingText(rating)),
      ),
    ),
  );
}

/**
 * @param {State} state
 * @param {number} seat Not the viewer's own.
 * @param {Occupant | null} occupant
 * @returns {Child[]}
 */
function choices(state, seat, occupant) {
  const { room, setup } = state;
  const position = { "data-position": seat };
  if (room.seat === null) {
    const isOnOffer = !room.barred && !needsAccount(state) && room.table.on_offer.includes(seat);
    return [isOnOffer && sitButton(state, seat)];
  }
  if (!occupant) {
    const mayAddBot = arranges(state) && room.table.bots_allowed;
    return [
      (!setup.quick || setup.partners) && button("sit", gettext("Move here"), "", position),
      mayAddBot && button("add-bot", gettext("Add a bot"), "quiet", position),
    ];
  }
  if (!isHost(state)) return [];
  return [
    arranges(state) && button("swap-seats", gettext("Swap seats"), "quiet", position),
    button(occupant.name ? "remove-member" : "clear-seat", gettext("Remove"), "quiet", position),
  ];
}

/**
 * At a host's own table for pairs, a friend is shown to the seat opposite the host.
 * @param {State} state
 * @param {number} seat
 */
function sitButton({ room: { table }, setup }, seat) {
  const isSuggested = setup.quick || !setup.partners || seat === table.on_offer[0];
  return button("sit", gettext("Sit down"), isSuggested ? "primary" : "", {
    "data-position": seat,
  });
}

/** @param {State} state */
function nextStep(state) {
  const { seat, table } = state.room;
  const { kind } = state.setup;
  const waitedEnough = kind === "public" && hasCome(state.roomAt + (table.bots_offered_in ?? 0));
  const full = table.seats.every(Boolean);
  const mayStart = isHost(state) && (full || table.bots_allowed);
  const label = full ? gettext("Start the match") : gettext("Start with bots");
  const isCounting = table.starts_in !== null;
  const style = full || (waitedEnough && !isCounting) || kind === "private" ? "primary" : "";
  const waits = seat !== null && !isCounting && !full;
  const left = remaining(table.starts_in ?? 0, state.roomAt);
  const mayPutOff = seat !== null && left > 0 && left < SOON && !table.seats[seat]?.would_wait;
  const hasTime = seat !== null && (!isCounting || left >= SOON);
  return [
    h("p", { role: isCounting ? "timer" : "status" }, situation(state, waitedEnough)),
    h(
      "div",
      { class: "button-row" },
      mayStart && button("start", label, style),
      mayPutOff &&
        button("wait-longer", gettext("Wait longer"), friendsAreCalled() ? "primary" : ""),
      hasTime &&
        !full &&
        state.setup.hasFriends &&
        button("invite-friends", gettext("Invite friends")),
      waits &&
        table.calls_back &&
        button("solo", gettext("Practise while you wait"), table.bots_allowed ? "" : "primary"),
      waits &&
        !table.calls_back &&
        !mayStart &&
        waitedEnough &&
        button("solo", gettext("Play against bots instead")),
    ),
    hasTime && !full && h("push-offer", { reason: "table" }),
  ];
}

/**
 * @param {State} state
 * @param {boolean} waitedEnough
 */
function situation(state, waitedEnough) {
  const { seat, table } = state.room;
  if (seat === null) return whyUnseated(state);
  if (isPaused()) return gettext("The match can start when the maintenance is over.");
  if (table.starts_in !== null) {
    const left = remaining(table.starts_in, state.roomAt);
    if (left === 0) return gettext("The match is starting");
    const count = seconds(left);
    if (table.seats[seat]?.would_wait) {
      return gettext("Bots sit down in %(count)s s, unless the others would wait too.", { count });
    }
    return friendsAreCalled()
      ? gettext("We have called your friends. Bots sit down in %(count)s s.", { count })
      : gettext("Looking for players. Bots sit down in %(count)s s.", { count });
  }
  if (table.stake && table.seats.some((occupant) => occupant?.absent)) {
    return gettext("A match for gold starts only when everyone is here.");
  }
  if (table.next_up.length) return waitingForSeats(table.next_up);
  if (table.seats.every(Boolean)) {
    if (isHost(state)) return gettext("Every seat is taken.");
    return gettext("Waiting for the host to start.");
  }
  if (!table.bots_allowed) {
    return gettext("Bots do not play for this much gold, so the table waits for people.");
  }
  if (!isHost(state)) return gettext("Waiting for more players, or for the host to start.");
  return waitedEnough
    ? gettext("Tired of waiting? Bots can take the free seats.")
    : gettext("Waiting for players. Send your friends the link.");
}

/** @param {State} state */
function whyUnseated(state) {
  const { room, lostSeat } = state;
  if (room.barred) return gettext("The host has removed you from this table.");
  if (!room.table.on_offer.length) return gettext("Every seat is taken.");
  if (needsAccount(state)) return gettext("This table plays for gold.");
  return lostSeat
    ? gettext("Your seat was freed. You can sit down again.")
    : gettext("Choose a seat to join this table.");
}

/** @param {State} state */
function programLink(state) {
  const { stake, seats } = state.room.table;
  if (!arranges(state) || stake || seats.every(Boolean)) return null;
  const link = { class: "invite-bot", "data-action": "invite-bot", href: "invite-bot/" };
  return h("a", link, gettext("Invite a member's bot"));
}

function link() {
  return h(
    "div",
    { class: "link" },
    h("input", {
      id: "link",
      readonly: "",
      value: location.href,
      "aria-label": gettext("The table's link"),
    }),
    button("copy", gettext("Copy")),
    shareButton(),
  );
}

/** Where the browser has no share sheet, WhatsApp is where most links go. */
function shareButton() {
  if ("share" in navigator) return button("share", gettext("Share"));
  const href = `https://wa.me/?text=${encodeURIComponent(location.href)}`;
  const title = gettext("Share on WhatsApp");
  return h(
    "a",
    { class: "button", "data-action": "share", href, title, target: "_blank", rel: "noreferrer" },
    gettext("Share"),
  );
}
