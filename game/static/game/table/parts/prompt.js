/** Whose turn it is, and what the player can do about it. */

/** @import {DealView, MatchView, State} from "../types.js" */

import { pickText, picks } from "../burying.js";
import { classes, h } from "../dom.js";
import { nameInMatch, playableMoves } from "../state.js";
import { tipFor } from "../tips.js";
import { cardName, gettext } from "../words.js";
import { drawing } from "./art.js";
import { fromKitty } from "./kitty.js";

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function prompt(state, view) {
  const urgent = playableMoves(state, view).length > 0 && !view.paused;
  const isAsking = urgent && !isAway(view);
  const note = isAsking && view.deal && explanation(state, view.deal);
  const tip = isAsking && !note && tipFor(view);
  const more = note || (tip && tip.text);
  const text = promptText(state, view);
  return h(
    "div",
    {
      class: classes(
        "prompt",
        urgent && "urgent",
        more ? "with-tip" : (view.paused || isAway(view)) && "idle",
      ),
    },
    h(
      "p",
      {},
      h("span", { id: "prompt" }, text),
      more && h("small", { id: "explanation" }, ` ${more}`),
    ),
    tip &&
      h(
        "button",
        {
          class: "icon-button",
          "data-action": "dismiss-tip",
          "data-key": tip.key,
          "aria-label": gettext("Hide this tip"),
        },
        drawing("close"),
      ),
  );
}

/**
 * Of a choice or a mark that is on the table now. Unlike a tip, it comes every time.
 * @param {State} state
 * @param {DealView} deal
 */
function explanation({ setup }, deal) {
  if (deal.legal.includes("bid 0")) return setup.nil;
  if (deal.can_claim)
    return gettext("Every trick left is yours. “The rest are mine” plays them for you.");
  const isMarked = deal.phase === "play" && fromKitty(deal).length > 0;
  return isMarked && gettext("The cards marked + came from the kitty.");
}

/**
 * The way back into the game has room of its own, which no sheet covers and no bid ever takes.
 * @param {MatchView} view
 */
export function wayBack(view) {
  if (view.seat === null || !(view.paused || isAway(view))) return null;
  const [action, label] = view.paused
    ? ["resume", gettext("Resume")]
    : ["back", gettext("I'm back")];
  const attributes = { class: "way-back button primary", "data-action": action };
  return h("button", attributes, h("span", {}, label));
}

/** @param {MatchView} view */
function isAway({ seat, players, phase }) {
  return seat !== null && players[seat].away && phase !== "finished";
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
export function promptText(state, { deal, deal_index, terms, seat, players, paused, unwatched }) {
  if (paused) return gettext("Paused");
  if (unwatched && seat === null) return waitsForPlayers();
  if (!deal) return gettext("Shuffling…");
  if (deal.phase === "done") return "";
  if (seat !== null && players[seat].control === "stand_in") {
    const more = deal_index + 1 < terms.length ? gettext("The next one is yours.") : "";
    return `${state.setup.reasons.taken_over} ${more}`;
  }
  if (deal.claimed_by !== null) return claimLine(state, deal.claimed_by);
  if (state.lifted) return gettext("Tap it again to play it.");
  if (state.ahead && deal.legal.length === 0) {
    return gettext("On your turn: %(card)s", { card: cardName(state.ahead) });
  }
  if (deal.legal.length > 0) return ownTurn(state, deal, seat);
  const turn = othersTurn(state, deal, seat);
  return seat === null ? `${gettext("You are watching.")} ${turn}` : turn;
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function claimLine(state, seat) {
  return gettext("%(name)s: the rest are mine!", { name: nameInMatch(state, seat) });
}

/** @type {(state: State, deal: DealView, viewer: number | null) => string} */
function ownTurn(state, deal, viewer) {
  if (deal.phase === "trump") return gettext("Name the trump suit.");
  if (deal.phase === "bury") {
    const missing = deal.to_bury - picks(state, deal).cards.length;
    return missing > 0 ? pickText(missing) : gettext("Bury these, or put one back.");
  }
  if (deal.phase === "bid") {
    return deal.legal.includes("pass")
      ? gettext("Your turn: bid or pass.")
      : gettext("How many tricks will you take?");
  }
  if (deal.to_move[0] !== viewer) return gettext("Play one of your partner's cards.");
  const playsBoth = Object.values(deal.seen_hands).some(([card]) => card in deal.forbidden);
  return playsBoth ? gettext("Play one of your own cards.") : gettext("Your turn: play a card.");
}

/** @type {(state: State, deal: DealView, viewer: number | null) => string} */
function othersTurn(state, { phase, sealed, to_move: [due], chooser }, viewer) {
  if (phase === "bid" && sealed) return gettext("Waiting for the bids.");
  const name = nameInMatch(state, chooser ?? due);
  if (phase === "bury") return gettext("%(name)s is burying cards.", { name });
  if (chooser === null || chooser === due) return gettext("Turn: %(name)s", { name });
  return due === viewer
    ? gettext("Your partner is choosing your card.")
    : gettext("%(name)s plays for their partner.", { name });
}

export function waitsForPlayers() {
  return gettext("Nobody is at the table. The match waits for its players.");
}
