/** The chat. On a narrow screen only its field shows, as a button, until it is opened. */

/** @import {ChatLine, Notice, State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { playableMoves, shownMatch } from "../state.js";
import { hasCome } from "../time.js";
import { gettext } from "../words.js";
import { drawing } from "./art.js";
import { opensSubject } from "./subject.js";
import { iconButton } from "./tools.js";

/** @param {State} state */
export function chat(state) {
  if (state.room.barred) return null;
  const { lines, notices, readUpTo } = state.chat;
  const view = shownMatch(state);
  const isOwnTurn = view !== null && playableMoves(state, view).length > 0;
  const unread = lines.filter((line) => line.name && !line.own && line.id > (readUpTo ?? 0));
  const badge = notices.some(mustBeRead) ? "!" : unread.length > 0 && String(unread.length);
  const amongSpectators = state.room.seat === null && state.room.table.status === "playing";
  return h(
    "section",
    { class: classes("chat", state.panel === "chat" && "open"), "aria-label": gettext("Chat") },
    h(
      "header",
      {},
      h("h2", {}, amongSpectators ? gettext("Spectators' chat") : gettext("Chat")),
      isOwnTurn && h("strong", { class: "turn" }, gettext("Your turn")),
      iconButton("close", gettext("Close"), { "data-action": "close" }),
    ),
    h(
      "div",
      { class: "said", tabindex: 0, role: "group", "aria-label": gettext("Messages") },
      notices.map(notice),
      h("ol", {}, lines.map(chatLine)),
    ),
    players(state),
    quickReplies(state),
    h(
      "form",
      {},
      h("input", {
        "data-action": "chat",
        "aria-label": gettext("Write a message"),
        placeholder: state.setup.signUpUrl
          ? gettext("Sign up to write")
          : gettext("Write a message"),
        autocomplete: "off",
        enterkeyhint: "send",
      }),
      iconButton("send", gettext("Send"), { "data-action": "send" }),
      drawing("chat", "lid"),
      badge && h("b", { class: "unread", "aria-hidden": true }, badge),
    ),
  );
}

/** @param {Notice} notice */
function mustBeRead({ kind }) {
  return kind !== "mute";
}

/**
 * It scrolls with the messages, so that a long one takes no more room than the chat has.
 * @param {Notice} notice
 */
function notice(notice) {
  const key = { "data-key": notice.id };
  return h(
    "div",
    { class: "notice error", role: "alert", ...key },
    h("p", {}, notice.message),
    mustBeRead(notice) && button("read-warning", gettext("I understand"), "", key),
  );
}

/**
 * The result covers the seats, so after a match this is the way to report or block a player.
 * @param {State} state
 */
function players({ room: { table }, match }) {
  if (match?.view.phase !== "finished" || !table.match || table.status === "waiting") return null;
  const others = table.match.names.filter((name, seat) => name && seat !== match.view.seat);
  return (
    others.length > 0 &&
    h(
      "div",
      { class: "players" },
      others.map((name) =>
        h(
          "button",
          { class: "button quiet", ...opensSubject(String(name)) },
          drawing("flag", "flag"),
          name,
        ),
      ),
    )
  );
}

/** @param {ChatLine} line */
function chatLine({ id, kind, name, text, aside, own }) {
  const attributes = {
    class: classes("line", kind, own && "own"),
    "data-key": id,
    "data-chat-line": kind,
  };
  if (name === null) return h("li", attributes, text);
  const said = [
    h("b", {}, name, aside && h("small", {}, ` · ${gettext("Spectator")}`)),
    " ",
    h("bdi", {}, text),
  ];
  const flag = drawing("flag", "flag");
  const report = { "data-action": "subject", "data-member": name, "data-line": id };
  return h(
    "li",
    attributes,
    own ? h("div", {}, said) : h("button", { ...report, "aria-haspopup": "dialog" }, said, flag),
  );
}

/** @param {State} state */
function quickReplies({ setup: { chat } }) {
  return h(
    "div",
    { class: "quick" },
    h(
      "div",
      { class: "phrases" },
      Object.entries(chat.phrases).map(([key, text]) =>
        button("phrase", text, "", { "data-key": key }),
      ),
    ),
    h(
      "div",
      { class: "emojis" },
      chat.emojis.map((emoji) => button("emoji", emoji, "quiet", { "data-key": emoji })),
    ),
  );
}

/**
 * What a seat has just said, or a mark that the viewer does not hear it.
 * @param {State} state
 * @param {number} seat
 */
export function bubble({ chat, room }, seat) {
  const name = room.table.seats[seat]?.name;
  if (name && Object.hasOwn(chat.blocks, name)) {
    const kind = chat.blocks[name];
    const label = kind === "mute" ? gettext("Muted") : gettext("Blocked");
    const mark = { class: `unheard ${kind}`, role: "img", "aria-label": label, title: label };
    return h("span", mark, drawing("chat", "drawing"));
  }
  const { line, until = 0 } = chat.bubbles.get(seat) ?? {};
  if (!line || hasCome(until)) return null;
  const attributes = { class: `bubble ${line.kind}`, "data-key": line.id, "aria-hidden": true };
  return h("span", attributes, h("bdi", {}, line.text));
}
