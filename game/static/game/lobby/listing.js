/** The list of tables. While it is in sight no row moves, since a finger may be on its way. */

import { byId } from "../table/dom.js";

// A row that has gone leaves a gap, which a new table may fill once nobody can be aiming at it.
const GAP_KEPT = 1500;

const list = byId("listing");
const mostRows = Number(list.dataset.most ?? Infinity);
/** @type {WeakMap<Element, number>} */
const goneSince = new WeakMap();
let nextFilling = 0;

/**
 * @param {Element} fresh The list as the server has it now.
 * @param {boolean} afresh Whether the member expects another list, as after choosing a filter.
 */
export function showTables(fresh, afresh) {
  clearTimeout(nextFilling);
  const box = list.getBoundingClientRect();
  if (afresh || box.top > innerHeight) return list.replaceChildren(...fresh.children);

  const news = new Map([...fresh.children].map((row) => [row.getAttribute("data-table"), row]));
  for (const row of rows()) {
    const code = row.getAttribute("data-table");
    const current = news.get(code);
    news.delete(code);
    if (current) fill(row, current);
    else if (!goneSince.has(row)) empty(row);
  }
  const unplaced = place([...news.values()]);
  nextFilling = setTimeout(() => place(unplaced), GAP_KEPT + 50);
}

function rows() {
  return /** @type {HTMLElement[]} */ ([...list.children]);
}

/**
 * @param {Element[]} newcomers
 * @returns Those for which there is no room yet.
 */
function place(newcomers) {
  const now = performance.now();
  const gaps = rows().filter((row) => now - (goneSince.get(row) ?? now) > GAP_KEPT);
  const unplaced = [];
  for (const row of newcomers) {
    const gap = gaps.shift();
    if (gap) fill(gap, row);
    else if (list.children.length < mostRows) list.append(row);
    else unplaced.push(row);
  }
  while (gaps.length && gaps.at(-1) === list.lastElementChild) gaps.pop()?.remove();
  return unplaced;
}

/**
 * @param {HTMLElement} row
 * @param {Element} current
 */
function fill(row, current) {
  keepHeight(row);
  goneSince.delete(row);
  row.classList.remove("gone");
  row.setAttribute("data-table", current.getAttribute("data-table") ?? "");
  // Part by part, so that a button that is still on offer keeps the focus and a tap under way.
  const [old, parts] = [[...row.children], [...current.children]];
  parts.forEach((part, index) => {
    if (!old[index]) row.append(part);
    else if (!old[index].isEqualNode(part)) old[index].replaceWith(part);
  });
  for (const part of old.slice(parts.length)) part.remove();
}

/** @param {HTMLElement} row */
function empty(row) {
  keepHeight(row);
  goneSince.set(row, performance.now());
  row.classList.add("gone");
  row.removeAttribute("data-table");
  for (const control of [...row.children].slice(1)) control.remove();
}

/** @param {HTMLElement} row */
function keepHeight(row) {
  row.style.minHeight = `${row.getBoundingClientRect().height}px`;
}

// Heights that were kept for one width do not suit another.
let width = innerWidth;
addEventListener("resize", () => {
  if (innerWidth === width) return;
  width = innerWidth;
  for (const row of list.children) row.removeAttribute("style");
});
