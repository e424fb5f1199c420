/** The chat. On a narrow screen only its field shows, as a button, until it is opened. */

/** @import {ChatLine, State} from "../types.js" */

import { button, classes, h } from "../dom.js";
import { playableMoves, shownMatch } from "../state.js";
import { gettext } from "../words.js";
import { drawing } from "./art.js";
import { iconButton } from "./tools.js";

/** @param {State} state */
export function chat(state) {
  const { lines, notices, readUpTo } = state.chat;
  const view = shownMatch(state);
  const isOwnTurn = view !== null && playableMoves(state, view).length > 0;
  const unread = lines.filter((line) => line.name && !line.own && line.id > (readUpTo ?? 0));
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
      h("ol", {}, lines.map(chatLine)),
    ),
    notices.map(({ message }) => h("p", { class: "notice error" }, message)),
    quickReplies(state),
    h(
      "form",
      {},
      h("input", {
        "data-action": "chat",
        "aria-label": gettext("Write a message"),
        placeholder: gettext("Write a message"),
        autocomplete: "off",
        enterkeyhint: "send",
      }),
      iconButton("send", gettext("Send"), { "data-action": "send" }),
      drawing("chat", "lid"),
      unread.length > 0 && h("b", { class: "unread", "aria-hidden": true }, unread.length),
    ),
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
 * What a seat has just said.
 * @param {State} state
 * @param {number} seat
 */
export function bubble({ chat }, seat) {
  const { line, until = 0 } = chat.bubbles.get(seat) ?? {};
  if (!line || until < performance.now()) return null;
  const attributes = { class: `bubble ${line.kind}`, "data-key": line.id, "aria-hidden": true };
  return h("span", attributes, h("bdi", {}, line.text));
}
