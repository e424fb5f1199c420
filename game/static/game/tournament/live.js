/** A tournament's page keeps itself up to date, and takes a player to their seat. */

import { byId, patch } from "../table/dom.js";

const ASK_EVERY = 2000;
const PATIENCE = 8000;
// Who is here, and a guest's new name, change no version.
const WHOLE_PAGE_EVERY = 30_000;

const root = byId("evening");
const offline = byId("offline");
const source = root.dataset.source ?? "";
let [timer, latest] = [0, 0];
let shownAt = performance.now();

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  try {
    const pulse = JSON.parse(await get(offline.dataset.pulse ?? ""));
    // In place of this page, or the back button would lead straight to the table again.
    if (pulse.table && "follows" in root.dataset) return location.replace(pulse.table);
    const page = isDue(pulse.version) && (await get(source));
    if (turn !== latest) return;
    if (page) show(new DOMParser().parseFromString(page, "text/html"));
    offline.hidden = true;
  } catch {
    if (turn !== latest) return;
    offline.hidden = false;
  }
  timer = setTimeout(refresh, ASK_EVERY);
}

/** @param {number} version */
function isDue(version) {
  const hasChanged = String(version) !== root.dataset.version;
  const rest = hasChanged ? Number(root.dataset.rest ?? 0) : WHOLE_PAGE_EVERY;
  return !document.hidden && performance.now() - shownAt >= rest;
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
  const { version, rest } = page.getElementById(root.id)?.dataset ?? {};
  Object.assign(root.dataset, { version, rest: rest ?? "0" });
  shownAt = performance.now();
  const parts = document.querySelectorAll("[data-live]");
  // The organiser's tools and the picture to share have scripts and forms of their own.
  if (parts.length !== page.querySelectorAll("[data-live]").length) location.replace(source);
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
