/** The table before a match: seats to take, bots to add, and the link to send. */

/** @import {State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { SEATS, placeOf, playerName, remaining } from "../state.js";
import { gettext, ratingText } from "../words.js";
import { drawing } from "./art.js";
import { bubble } from "./chat.js";
import { recordLink } from "./result.js";
import { avatar, tag } from "./seats.js";
import { subjectButton } from "./subject.js";

/** @param {State} state */
export function waitingRoom(state) {
  const taken = state.room.table.seats.filter(Boolean).length;
  const centre = h(
    "div",
    { class: "centre" },
    drawing("tea", "tea"),
    h(
      "p",
      {},
      h("strong", {}, `${taken}/${SEATS.length}`),
      h("br", {}),
      state.setup.partners
        ? gettext("Partners sit opposite.")
        : gettext("Everyone for themselves."),
    ),
  );
  return [
    h(
      "div",
      { class: "felt waiting", "data-key": "waiting" },
      SEATS.map((seat) => waitingSeat(state, seat)),
      centre,
    ),
    h(
      "section",
      { class: "invite paper" },
      nextStep(state),
      link(),
      recordLink(state, gettext("Download the last match's record")),
    ),
  ];
}

/**
 * The seats keep their places, so that a member can see themselves move.
 * @param {State} state
 * @param {number} seat
 */
function waitingSeat(state, seat) {
  const { room } = state;
  const occupant = room.table.seats[seat];
  const isOwn = seat === room.seat;
  const viewerIsHost = room.seat !== null && room.seat === room.table.host;
  const position = { "data-position": seat };
  const style = classes("seat", !occupant && "free", isOwn && "own");
  const attributes = {
    class: style,
    "data-key": seat,
    "data-place": placeOf(seat, null),
    ...position,
  };
  if (!occupant) {
    const sitLabel = room.seat === null ? gettext("Sit down") : gettext("Move here");
    return h(
      "div",
      attributes,
      room.barred
        ? gettext("Free seat")
        : button("sit", sitLabel, room.seat === null ? "primary" : "", position),
      viewerIsHost &&
        room.table.bots_allowed &&
        button("add-bot", gettext("Add a bot"), "quiet", position),
    );
  }
  return h(
    "div",
    attributes,
    h(
      "div",
      { class: "portrait" },
      avatar(occupant.avatar),
      occupant.rating &&
        h("small", { class: "rating", title: gettext("Rating") }, ratingText(occupant.rating)),
    ),
    !isOwn && subjectButton(occupant.name),
    bubble(state, seat),
    h(
      "div",
      { class: "about" },
      h("span", { class: "name" }, playerName(state, occupant.name, seat)),
      h(
        "div",
        { class: "tags" },
        isOwn && tag(gettext("You"), "highlight"),
        seat === room.table.host && tag(gettext("Host")),
      ),
    ),
    viewerIsHost &&
      !isOwn &&
      button(occupant.name ? "remove-member" : "clear-seat", gettext("Remove"), "quiet", position),
  );
}

/** @param {State} state */
function nextStep(state) {
  const { seat, table } = state.room;
  const full = table.seats.every(Boolean);
  const waitedEnough =
    state.setup.kind === "public" && remaining(table.bots_offered_in ?? 0, state.roomAt) === 0;
  /** @param {string} text */
  const say = (text) => h("p", { role: "status" }, text);

  if (seat === null) return [say(whyUnseated(state, full))];
  if (seat === table.host && (full || table.bots_allowed)) {
    if (full)
      return [
        say(gettext("Every seat is taken.")),
        button("start", gettext("Start the match"), "primary"),
      ];
    return [
      say(
        waitedEnough
          ? gettext("Tired of waiting? Bots can take the free seats.")
          : gettext("Waiting for players. Send your friends the link."),
      ),
      button(
        "start",
        gettext("Start with bots"),
        waitedEnough || state.setup.kind === "private" ? "primary" : "",
      ),
    ];
  }
  const soloOffer = waitedEnough && button("solo", gettext("Play against bots instead"));
  const fourMembers = gettext("This stake is too high for bots. Send your friends the link.");
  if (seat === table.host) return [say(fourMembers), soloOffer];
  return [
    say(
      full
        ? gettext("Waiting for the host to start.")
        : gettext("Waiting for players. Send your friends the link."),
    ),
    soloOffer,
  ];
}

/**
 * @param {State} state
 * @param {boolean} full
 */
function whyUnseated({ room, lostSeat }, full) {
  if (room.barred) return gettext("The host has removed you from this table.");
  if (full) return gettext("Every seat is taken.");
  return lostSeat
    ? gettext("Your seat was freed. You can sit down again.")
    : gettext("Choose a seat to join this table.");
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
