/** A tournament's page keeps itself up to date, and takes a player to their seat. */

import { byId, patch } from "../table/dom.js";

const ASK_EVERY = 2000;
const PATIENCE = 8000;
// Who is here, and a guest's new name, change no version.
const WHOLE_PAGE_EVERY = 30_000;
// No login, and too many tabs.
const TURNED_AWAY = [4401, 4409];

const root = byId("evening");
const offline = byId("offline");
const source = root.dataset.source ?? "";
let [timer, latest] = [0, 0];
let shownAt = performance.now();
/** @type {WebSocket | null} */
let calls = null;

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  try {
    const status = JSON.parse(await get(offline.dataset.status ?? ""));
    // In place of this page, or the back button would lead straight to the table again.
    if (status.table && "follows" in root.dataset) return location.replace(status.table);
    const page = isDue(status.version) && (await get(source));
    if (turn !== latest) return;
    if (page) show(new DOMParser().parseFromString(page, "text/html"));
    offline.hidden = true;
    if (rest() > ASK_EVERY) calls ??= listenForCalls();
  } catch {
    if (turn !== latest) return;
    offline.hidden = false;
  }
  const isListening = offline.hidden && calls?.readyState === WebSocket.OPEN;
  askAfter(isListening ? Math.max(ASK_EVERY, rest()) : ASK_EVERY);
}

/** @param {number} millis */
function askAfter(millis) {
  clearTimeout(timer);
  timer = setTimeout(refresh, millis);
}

function rest() {
  return Number(root.dataset.rest ?? 0);
}

/** A crowd that kept asking for its seats would hold up the round that it waits for. */
function listenForCalls() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/inbox/socket/`);
  socket.onmessage = ({ data }) => {
    const { table, occasion } = JSON.parse(data);
    if (!table) dispatchEvent(new Event("alerted"));
    if (!table || !source.startsWith(occasion)) return refresh();
    socket.onmessage = null; // The call itself comes next, and need not be fetched.
    clearTimeout(timer);
    location.replace(table);
  };
  socket.onclose = ({ code }) => {
    if (!TURNED_AWAY.includes(code)) calls = null;
    askAfter(ASK_EVERY);
  };
  return socket;
}

/** @param {number} version */
function isDue(version) {
  const hasChanged = String(version) !== root.dataset.version;
  const wait = hasChanged ? rest() : WHOLE_PAGE_EVERY;
  return !document.hidden && performance.now() - shownAt >= wait;
}

/** @param {string} url */
async function get(url) {
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), PATIENCE);
  try {
    const response = await fetch(url, { signal: request.signal });
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    return await response.text();
  } finally {
    clearTimeout(deadline);
  }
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
  countDown();
}

function countDown() {
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  const passed = (performance.now() - shownAt) / 1000;
  const left = Math.max(0, Math.ceil(Number(clock.getAttribute("data-seconds")) - passed));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);
setInterval(countDown, 500);
countDown();
refresh();
