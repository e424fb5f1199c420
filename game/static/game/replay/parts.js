/** What the replay adds to the table: a caption, marks, and its controls. */

/** @import {DealView, MatchView, State} from "../table/types.js" */
/** @import {DealReplay, MoveMade, Place, Stride} from "./types.js" */

import { h } from "../table/dom.js";
import { dealTitle } from "../table/parts/result.js";
import { tag } from "../table/parts/seats.js";
import { lastWinner } from "../table/parts/trick.js";
import { isTrickLingering, nameInMatch } from "../table/state.js";
import { gettext, moveName, suitName } from "../table/words.js";
import { step } from "./places.js";

const ICONS = new URL("../art/replay.svg", import.meta.url).pathname;

/**
 * The move that led here, who really made it, and what came of it.
 * @param {State} state
 * @param {MatchView & {deal: DealView}} view
 * @param {MoveMade | null} made
 */
export function caption(state, view, made) {
  const taker = isTrickLingering(state) ? lastWinner(view.deal) : undefined;
  const outcome = [
    taker !== undefined && gettext("%(name)s took the trick.", { name: nameInMatch(state, taker) }),
    view.phase === "done" && dealTitle(view),
  ];
  const label = made && sourceLabel(made);
  return h(
    "div",
    { id: "prompt", class: "prompt", role: "status" },
    h(
      "p",
      {},
      h("strong", {}, made ? moveText(state, made) : gettext("The cards are dealt.")),
      " ",
      label && tag(label, made.source === "clock" ? "warning" : ""),
      " ",
      h("span", { class: "outcome" }, outcome.filter(Boolean).join(" ")),
    ),
  );
}

/**
 * @param {State} state
 * @param {MoveMade} made
 */
function moveText(state, { seat, move }) {
  const name = nameInMatch(state, seat);
  const [verb, suit] = move.split(" ");
  if (verb === "surrender") return gettext("%(name)s surrendered.", { name });
  if (verb === "leave") return gettext("%(name)s left the match.", { name });
  if (verb === "trump") return `${name} · ${gettext("Trump: %(suit)s", { suit: suitName(suit) })}`;
  if (verb === "bury") return gettext("%(name)s buries: %(card)s", { name, card: moveName(move) });
  return `${name}: ${moveName(move)}`;
}

/** @param {MoveMade} made */
function sourceLabel({ source }) {
  return {
    member: null,
    partner: gettext("Partner's choice"),
    bot: gettext("Bot's move"),
    clock: gettext("Automatic"),
    claim: gettext("The rest are mine"),
  }[source];
}

/**
 * Pins a badge on each card of the trick that a bot or the clock played.
 * @param {Element} felt
 * @param {MoveMade[]} moves
 */
export function markTrick(felt, moves) {
  for (const card of felt.querySelectorAll(".cross .card")) {
    const made = moves.find(({ move }) => move === `play ${card.getAttribute("data-key")}`);
    if (!made || !["bot", "clock"].includes(made.source)) continue;
    card.setAttribute("aria-label", `${card.getAttribute("aria-label")} (${sourceLabel(made)})`);
    card.append(h("i", { class: "source", "data-source": made.source }, icon(made.source)));
  }
}

/**
 * @param {DealReplay[]} deals
 * @param {Place} place
 */
export function stepper(deals, place) {
  /** @type {[Stride, number, string][]} */
  const steps = [
    ["deal", -1, gettext("Back a deal")],
    ["trick", -1, gettext("Back a trick")],
    ["move", -1, gettext("Back a move")],
    ["move", 1, gettext("On a move")],
    ["trick", 1, gettext("On a trick")],
    ["deal", 1, gettext("On a deal")],
  ];
  const buttons = steps.map(([stride, direction, label]) =>
    h(
      "button",
      {
        class: stride === "move" ? "button primary" : "button",
        "data-action": `${direction > 0 ? "next" : "previous"}-${stride}`,
        "aria-label": label,
        "aria-disabled": step(deals, place, stride, direction) === null,
        title: label,
      },
      icon(stride),
    ),
  );
  return h("div", { class: "stepper", role: "group", "aria-label": gettext("Replay") }, buttons);
}

/**
 * @param {string} action Its icon has the same name.
 * @param {string} label
 */
export function tool(action, label) {
  const named = { "data-action": action, "aria-label": label, title: label };
  return h("button", { class: "icon-button", ...named }, icon(action));
}

/** @param {string} name A symbol in art/replay.svg. */
function icon(name) {
  return h("svg", { class: "icon", "aria-hidden": true }, h("use", { href: `${ICONS}#${name}` }));
}
