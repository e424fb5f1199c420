/** A tournament's page keeps itself up to date, and takes a player to their seat. */

import "./count-down.js";
import { Poll, fetchPage, fetchText } from "../polling.js";
import { byId, patch } from "../table/dom.js";

const ASK_EVERY = 2000;
// Who is here, and a guest's new name, change no version.
const WHOLE_PAGE_EVERY = 30_000;
// No login, and too many tabs.
const TURNED_AWAY = [4401, 4409];

const root = byId("evening");
const offline = byId("offline");
const source = root.dataset.source ?? "";
const poll = new Poll(refresh, showOffline);
let shownAt = performance.now();
/** @type {WebSocket | null} */
let inbox = null;

/** @param {AbortSignal} signal */
async function refresh(signal) {
  const status = JSON.parse((await fetchText(offline.dataset.status ?? "", signal)) ?? "");
  if (status.table && "follows" in root.dataset) {
    // In place of this page, or the back button would lead straight to the table again.
    location.replace(status.table);
    return null;
  }
  const page = isDue(status.version) && (await fetchPage(source, signal));
  if (page) show(page);
  offline.hidden = true;
  if (rest() > ASK_EVERY) inbox ??= listen();
  return inbox?.readyState === WebSocket.OPEN ? Math.max(ASK_EVERY, rest()) : ASK_EVERY;
}

function showOffline() {
  offline.hidden = false;
  return ASK_EVERY;
}

function rest() {
  return Number(root.dataset.rest ?? 0);
}

/** A crowd that kept asking for its seats would hold up the round that it waits for. */
function listen() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/inbox/socket/`);
  socket.onmessage = ({ data }) => {
    const { table, occasion } = JSON.parse(data);
    if (!table) dispatchEvent(new Event("alerted"));
    if (!table || !source.startsWith(occasion)) return poll.now();
    socket.onmessage = null; // The alert itself comes next, and need not be fetched.
    poll.stop();
    location.replace(table);
  };
  socket.onclose = ({ code }) => {
    if (!TURNED_AWAY.includes(code)) inbox = null;
    poll.after(ASK_EVERY);
  };
  return socket;
}

/** @param {number} version */
function isDue(version) {
  const hasChanged = String(version) !== root.dataset.version;
  const wait = hasChanged ? rest() : WHOLE_PAGE_EVERY;
  return !document.hidden && performance.now() - shownAt >= wait;
}

/** @param {Document} page */
function show(page) {
  const fresh = page.getElementById(root.id)?.dataset ?? {};
  Object.assign(root.dataset, { version: fresh.version, rest: fresh.rest ?? "0" });
  shownAt = performance.now();
  const parts = document.querySelectorAll("[data-live]");
  // The organiser's tools and the picture to share have scripts and forms of their own.
  if (parts.length !== page.querySelectorAll("[data-live]").length) location.replace(source);
  for (const { id } of document.querySelectorAll("details[id][open]")) {
    page.getElementById(id)?.setAttribute("open", ""); // A question stays until it is answered.
  }
  for (const part of parts) patch(part, [...(page.getElementById(part.id)?.childNodes ?? [])]);
}

poll.now();
