/** A tournament's page keeps itself up to date, and takes a player to their seat. */

import { byId, patch } from "../table/dom.js";

const ASK_EVERY = 2000;
const PATIENCE = 8000;
// Who is here, and a guest's new name, change no version.
const WHOLE_PAGE_EVERY = 30_000;

const root = byId("evening");
const source = root.dataset.source ?? "";
let [timer, latest] = [0, 0];
let shownAt = performance.now();

async function refresh() {
  clearTimeout(timer);
  const turn = ++latest;
  const answer = await ask();
  if (turn !== latest) return;
  byId("offline").hidden = answer !== null;
  if (answer) show(new DOMParser().parseFromString(answer, "text/html"));
  if (!follow()) timer = setTimeout(refresh, ASK_EVERY);
}

/** The page, or nothing if it is as it was. Null if the site could not be reached. */
async function ask() {
  const url = new URL(source, location.href);
  const isRecent = document.hidden || performance.now() - shownAt < WHOLE_PAGE_EVERY;
  if (isRecent) url.searchParams.set("since", root.dataset.version ?? "");
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), PATIENCE);
  try {
    const response = await fetch(url, { signal: request.signal });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(deadline);
  }
}

/** @param {Document} page */
function show(page) {
  root.dataset.version = page.getElementById(root.id)?.dataset.version;
  shownAt = performance.now();
  const parts = document.querySelectorAll("[data-live]");
  // The organiser's tools and the picture to share have scripts and forms of their own.
  if (parts.length !== page.querySelectorAll("[data-live]").length) location.replace(source);
  for (const part of parts) patch(part, [...(page.getElementById(part.id)?.childNodes ?? [])]);
  countDown();
}

function follow() {
  const table = document.querySelector("[data-follow]")?.getAttribute("href");
  // In place of this page, or the back button would lead straight to the table again.
  if (table) location.replace(table);
  return Boolean(table);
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
if (!follow()) timer = setTimeout(refresh, ASK_EVERY);
