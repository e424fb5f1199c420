/** The list of tables. While it is in sight no row moves, since a finger may be on its way. */

import { byId } from "../table/dom.js";

// A row that has gone leaves a gap, which a new table may fill once nobody can be aiming at it.
const GAP_KEPT = 5000;

const list = byId("listing");
/** @type {WeakMap<Element, number>} */
const goneSince = new WeakMap();

/**
 * @param {Element} fresh The list as the server has it now.
 * @param {boolean} afresh Whether the member expects another list, as after choosing a filter.
 */
export function showTables(fresh, afresh) {
  const box = list.getBoundingClientRect();
  if (afresh || box.top > innerHeight) return list.replaceChildren(...fresh.children);

  const news = new Map([...fresh.children].map((row) => [row.getAttribute("data-table"), row]));
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  const gaps = [];
  for (const row of rows) {
    const code = row.getAttribute("data-table");
    const current = news.get(code);
    news.delete(code);
    if (current) fill(row, current);
    else if (!goneSince.has(row)) empty(row);
    else if (performance.now() - Number(goneSince.get(row)) > GAP_KEPT) gaps.push(row);
  }
  for (const row of news.values()) {
    const gap = gaps.shift();
    if (gap) fill(gap, row);
    else list.append(row);
  }
  while (gaps.length && gaps.at(-1) === list.lastElementChild) gaps.pop()?.remove();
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
