/** The table's chat: what the frames do to it, and sending what was typed. */

/** @import {Session} from "./session.js" */
/** @import {ChatFrame, Notice, State, TalkFrame} from "./types.js" */

import { say, unsay } from "./effects/narration.js";
import { toast } from "./toast.js";
import { gettext } from "./words.js";

const LINES_KEPT = 100;
const BUBBLE_MILLIS = 4000;

/** The draft lives in this field, which every redraw leaves alone. */
export function chatField() {
  return /** @type {HTMLInputElement | null} */ (document.querySelector('[data-action="chat"]'));
}

/** @param {Session} session */
export function sendDraft(session) {
  const { chat, setup } = session.state;
  const text = chatField()?.value ?? "";
  if (!text.trim() || text === chat.sending) return;
  if ([...text.trim()].length > setup.chat.longest) return toast(setup.chat.tooLong);
  if (session.request({ type: "say", text })) chat.sending = text;
}

/**
 * @param {State} state
 * @param {TalkFrame} frame
 */
export function takeTalk(state, frame) {
  if (frame.type === "chat") {
    if (state.chat.readUpTo !== null) tellOfBlocks(state, frame.blocks ?? {});
    takeLines(state, frame);
  } else if (frame.type === "sanctions") takeNotices(state, frame.notices);
  else if (frame.request === "say") clearSentDraft(state);
  else if (frame.request.startsWith("report"))
    toast(gettext("Thank you. Staff will look at it."), "good");
}

/**
 * @param {State} state
 * @param {ChatFrame} frame
 */
function takeLines({ chat, setup }, { lines, deleted, whole, blocks }) {
  const newest = chat.lines.at(-1)?.id ?? 0;
  const byId = new Map([...(whole ? [] : chat.lines), ...lines].map((line) => [line.id, line]));
  for (const id of deleted) byId.delete(id);
  chat.lines = [...byId.values()].sort((a, b) => a.id - b.id).slice(-LINES_KEPT);
  chat.blocks = blocks ?? chat.blocks;
  chat.readUpTo ??= chat.lines.at(-1)?.id ?? 0;

  for (const [seat, { line }] of chat.bubbles) if (!byId.has(line.id)) chat.bubbles.delete(seat);
  for (const line of whole ? [] : lines) {
    if (line.name === null || line.id <= newest) continue;
    const until = performance.now() + BUBBLE_MILLIS;
    if (line.seat !== null) chat.bubbles.set(line.seat, { line, until });
    else if (!line.aside && setup.competition === "tournament") {
      toast(`${line.name}: ${line.text}`, "note"); // The organiser has no seat for a bubble.
    }
    if (!line.own) say(`${line.name}: ${line.text}`, line.id);
  }
  for (const id of deleted) unsay(id);
}

/**
 * A block unseats nobody. A host is asked whether to remove them, and a player told that they stay.
 * @param {State} state
 * @param {NonNullable<ChatFrame["blocks"]>} blocks
 */
function tellOfBlocks(state, blocks) {
  const { seat: own, table } = state.room;
  for (const [name, kind] of Object.entries(blocks)) {
    if (kind !== "block" || state.chat.blocks[name] === kind) continue;
    const seat = table.seats.findIndex((occupant) => occupant?.name === name);
    if (own === null || seat < 0 || (state.setup.competition && table.status !== "playing")) {
      toast(gettext("You have blocked %(name)s.", { name }), "note");
    } else if (table.status === "playing") {
      toast(gettext("You have blocked %(name)s, who still plays in this match.", { name }), "note");
    } else if (own === table.host) {
      state.confirming = { seat, name };
    }
  }
}

/**
 * @param {State} state
 * @param {Notice[]} notices
 */
function takeNotices({ chat }, notices) {
  const known = chat.notices.map(({ id }) => id);
  // A reason may be long, and would cover the cards.
  if (notices.some(({ id }) => !known.includes(id)))
    toast(gettext("Staff have written to you. Read it in the chat."));
  chat.notices = notices;
}

/**
 * What was typed while the message was on its way stays.
 * @param {State} state
 */
function clearSentDraft({ chat }) {
  const field = chatField();
  if (field && chat.sending && field.value.startsWith(chat.sending)) {
    field.value = field.value.slice(chat.sending.length);
  }
  chat.sending = null;
  chat.notices = chat.notices.filter((notice) => notice.kind !== "mute"); // It has run out.
}
