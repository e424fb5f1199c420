/** The browser's part in the shuffle. It notes what it is told, and the first telling stands. */

/** @import {Evidence, Finding, MatchFrame, MatchView} from "../types.js" */

import { recall, remember } from "../storage.js";
import { judge, toHex } from "./judge.js";

const STORAGE_KEY = "batak.shuffles";
const MATCHES_KEPT = 50;
const SALT_BYTES = 16;

export function keptEvidence() {
  return recall(STORAGE_KEY, /** @type {Evidence[]} */ ([]));
}

/**
 * @template T
 * @param {T[][]} lists
 */
export function union(...lists) {
  return [...new Set(lists.flat())];
}

export class Witness {
  /** @type {Evidence | null} */
  #evidence = null;
  /** What the latest findings rest on. */
  #judged = "";

  /** @param {(findings: Finding[]) => void} found Gets one for each deal that has ended. */
  constructor(found) {
    this.found = found;
  }

  /**
   * The commitments are stored by the time that this returns.
   * @param {MatchFrame} frame
   * @returns {string | null} Its salt, until the server has used it or called it late.
   */
  observe(frame) {
    const evidence = this.#evidence?.match === frame.match ? this.#evidence : this.#begin(frame);
    const { shuffle, players } = frame.view;
    const seatedBots = players.flatMap(({ control }, seat) => (control === "bot" ? [seat] : []));
    evidence.bots = union(evidence.bots, shuffle.bots, seatedBots);
    evidence.salts ??= shuffle.salts;
    noteDeals(evidence, frame.view);
    this.#keep(evidence);
    const { salt, salts, doubt } = evidence;
    return salt && !salts?.includes(salt) && doubt !== "late" ? salt : null;
  }

  /** The server says that the cards were dealt without it, or with another device's. */
  saltCameLate() {
    if (!this.#evidence) return;
    this.#evidence.doubt = "late";
    this.#keep(this.#evidence);
  }

  /**
   * A reload or a second tab goes on with the salt that was already drawn.
   * @param {MatchFrame} frame
   */
  #begin({ match, view: { seat, shuffle } }) {
    // A server that dropped match after match could wait for cards that it liked.
    const dropped = this.#evidence?.salt && !this.#evidence.deals.some((deal) => deal.seenToEnd);
    this.found([]);
    return (this.#evidence = keptEvidence().find((kept) => kept.match === match) ?? {
      match,
      seat,
      commitments: shuffle.commitments,
      bots: [],
      salt: shuffle.wants_salt ? toHex(crypto.getRandomValues(new Uint8Array(SALT_BYTES))) : null,
      salts: null,
      doubt: dropped ? "restarted" : null,
      deals: [],
    });
  }

  /** @param {Evidence} evidence */
  async #keep(evidence) {
    const others = keptEvidence().filter((kept) => kept.match !== evidence.match);
    if (evidence.salt) remember(STORAGE_KEY, [...others, evidence].slice(-MATCHES_KEPT));

    const ended = evidence.deals.filter(({ secret }) => secret !== null);
    const grounds = JSON.stringify({ ...evidence, deals: ended });
    if (grounds === this.#judged) return;
    this.#judged = grounds;
    const findings = await Promise.all(ended.map((_, index) => judge(evidence, index)));
    if (grounds === this.#judged) this.found(findings);
  }
}

/**
 * @param {Evidence} evidence
 * @param {MatchView} view
 */
function noteDeals({ deals }, { deal, deal_index, seat, shuffle }) {
  if (!deal) return;
  const isDone = deal.phase === "done";
  for (let index = 0; index <= deal_index; index++) {
    deals[index] ??= { secret: null, dealers: [], cards: [], seenToEnd: false };
    // A secret that is held back counts as a wrong one.
    if (index < deal_index || isDone) deals[index].secret ??= shuffle.secrets[index] ?? "";
  }
  const seen = deals[deal_index];
  const played = [...deal.plays, ...deal.trick, ...deal.last_trick].map((play) => play.join(""));
  const held = deal.hand.map((card) => seat + card);
  seen.cards = union(seen.cards, held, played);
  seen.dealers = union(seen.dealers, [deal.dealer]);
  seen.seenToEnd ||= isDone;
}
