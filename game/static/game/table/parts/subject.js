/** What can be done about another member: befriend them, report them or their message, mute or block them. */

/** @import {State, Subject} from "../types.js" */

import { button, h } from "../dom.js";
import { gettext, ratingText } from "../words.js";

/**
 * Lies over another member's seat.
 * @param {string | null} name
 */
export function subjectButton(name) {
  return name ? h("button", { class: "who", ...opensSubject(name) }) : null;
}

/**
 * The attributes of a button that opens the dialog about a member.
 * @param {string} name
 */
export function opensSubject(name) {
  return {
    "data-action": "subject",
    "data-member": name,
    "aria-haspopup": "dialog",
    "aria-label": gettext("%(name)s: report, mute or block", { name }),
  };
}

/**
 * Between matches. A block unseats nobody, so this says who is still here, and what can be done.
 * @param {State} state
 */
export function blockedCompany({ room: { seat: own, table }, chat }) {
  if (own === null) return [];
  return table.seats.map((occupant, seat) => {
    const name = occupant?.name;
    if (!name || chat.blocks[name] !== "block") return null;
    const text = gettext("You have blocked %(name)s, who still sits here.", { name });
    return h(
      "p",
      { class: "blocked-player", role: "status" },
      own === table.host ? text : `${text} ${gettext("You can leave at no cost.")}`,
      own === table.host &&
        table.status === "finished" &&
        button("remove-member", gettext("Remove"), "", { "data-position": seat }),
    );
  });
}

/**
 * Null once the message is gone.
 * @param {State} state
 * @param {Subject} subject
 */
export function subjectDialog({ setup, room, chat }, { member, line }) {
  const said = chat.lines.find(({ id }) => id === line);
  if (line !== null && !said) return null;
  const rating = room.table.seats.find((occupant) => occupant?.name === member)?.rating;
  const href = setup.chat.profileUrl.replace("NAME", encodeURIComponent(member));
  const block = Object.hasOwn(chat.blocks, member) ? chat.blocks[member] : null;
  return [
    h(
      "h2",
      { id: "confirm-title" },
      h("a", { href, target: "_blank" }, member),
      rating && h("small", {}, ` ${ratingText(rating)}`),
    ),
    said && h("blockquote", {}, h("bdi", {}, said.text)),
    !said &&
      block !== "block" &&
      setup.befriended?.includes(member) === false &&
      h(
        "p",
        {},
        button("add-friend", gettext("Add as a friend"), "primary wide", { "data-member": member }),
      ),
    h("p", {}, said ? gettext("Report this message for:") : gettext("Report this player for:")),
    h(
      "div",
      { class: "button-row" },
      Object.entries(setup.chat.grounds).map(([key, label]) =>
        button("report", label, "danger", { "data-key": key }),
      ),
    ),
    h(
      "p",
      { class: "help" },
      gettext("Muting hides their messages. Blocking also keeps you apart in quick play."),
    ),
    h(
      "div",
      { class: "button-row" },
      block && button("block", block === "mute" ? gettext("Unmute") : gettext("Unblock")),
      !block && button("block", gettext("Mute them"), "", { "data-key": "mute" }),
      block !== "block" && button("block", gettext("Block"), "", { "data-key": "block" }),
      button("cancel", gettext("Cancel"), "", { autofocus: "" }),
    ),
  ];
}
