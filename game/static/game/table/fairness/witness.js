/** The browser's part in the shuffle. It notes what it is told, and the first telling stands. */

/** @import {DealView, Evidence, Finding, MatchFrame, MatchView} from "../types.js" */

import { recall, remember } from "../storage.js";
import { DECK, KITTY, judge, toHex } from "./judge.js";

const STORAGE_KEY = "batak.shuffles";
const SPARE_SALT_KEY = "batak.salt";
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
    if (!recall(SPARE_SALT_KEY, "")) remember(SPARE_SALT_KEY, randomSalt());
  }

  /**
   * The commitments are stored by the time that this returns.
   * @param {MatchFrame} frame
   * @returns {string | null} Its salt, until the server has used it or called it late.
   */
  observe(frame) {
    const evidence = this.#evidence?.match === frame.match ? this.#evidence : this.#begin(frame);
    const { seat, shuffle, players } = frame.view;
    const seatedBots = players.flatMap(({ control }, seat) => (control === "bot" ? [seat] : []));
    evidence.seat ??= seat; // A spectator may take a bot's seat.
    evidence.bots = union(evidence.bots, shuffle.bots, seatedBots);
    // Asleep since it drew its salt, it cannot have heard that another device's came first.
    const overslept = !evidence.salts && shuffle.secrets.length > 0;
    if (overslept && evidence.salt && !shuffle.salts?.includes(evidence.salt))
      evidence.doubt = "late";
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
  #begin({ match, view: { seat, seats, hand_size, shuffle } }) {
    // A server that dropped match after match could wait for cards that it liked.
    const dropped = this.#evidence?.salt && !this.#evidence.deals.some((deal) => deal.seenToEnd);
    this.found([]);
    const spare = recall(SPARE_SALT_KEY, "");
    const evidence = (this.#evidence = {
      match,
      seat,
      seats,
      handSize: hand_size,
      commitments: shuffle.commitments,
      bots: [],
      salt: null,
      salts: null,
      doubt: dropped ? "restarted" : null,
      deals: [],
      ...keptEvidence().find((kept) => kept.match === match),
    });
    if (shuffle.wants_salt && !evidence.salt) takeSalt(evidence, spare);
    return evidence;
  }

  /** @param {Evidence} evidence */
  async #keep(evidence) {
    const kept = keptEvidence().find(({ match }) => match === evidence.match);
    if (kept) addOtherTabsNotes(evidence, kept);
    if (evidence.seat !== null) store(evidence);

    const ended = evidence.deals.filter(({ secret }) => secret !== null);
    const grounds = JSON.stringify({ ...evidence, deals: ended });
    if (grounds === this.#judged) return;
    this.#judged = grounds;
    const findings = await Promise.all(ended.map((_, index) => judge(evidence, index)));
    if (grounds === this.#judged) this.found(findings);
  }
}

function randomSalt() {
  return toHex(crypto.getRandomValues(new Uint8Array(SALT_BYTES)));
}

/**
 * Two tabs are asked in the same instant, before either sees what the other stores. Both take the
 * salt that was laid by, so they agree. It has never been sent, and is replaced as it is taken.
 * @param {Evidence} evidence
 * @param {string} spare
 */
function takeSalt(evidence, spare) {
  evidence.salt = spare || randomSalt();
  store(evidence);
  remember(SPARE_SALT_KEY, randomSalt());
  // A salt that could not be replaced may have been sent before.
  if (recall(SPARE_SALT_KEY, "") === spare) evidence.salt = randomSalt();
}

/** @param {Evidence} evidence */
function store(evidence) {
  const others = keptEvidence().filter(({ match }) => match !== evidence.match);
  remember(STORAGE_KEY, [...others, evidence].slice(-MATCHES_KEPT));
}

/**
 * A tab that slept through a deal must not write over the notes of one that saw it.
 * @param {Evidence} evidence
 * @param {Evidence} kept
 */
function addOtherTabsNotes(evidence, kept) {
  if (!evidence.salt || evidence.salts?.includes(kept.salt ?? "-")) evidence.salt = kept.salt;
  evidence.bots = union(evidence.bots, kept.bots);
  evidence.salts = kept.salts ?? evidence.salts;
  evidence.doubt ??= kept.doubt;
  kept.deals.forEach((theirs, index) => {
    const ours = evidence.deals[index] ?? theirs;
    evidence.deals[index] = {
      secret: theirs.secret ?? ours.secret,
      dealers: union(ours.dealers, theirs.dealers),
      cards: union(ours.cards, theirs.cards),
      seenToEnd: ours.seenToEnd || theirs.seenToEnd,
    };
  });
}

/**
 * @param {Evidence} evidence
 * @param {MatchView} view
 */
function noteDeals(evidence, { deal, deal_index, seat, shuffle }) {
  if (!deal) return;
  const { deals } = evidence;
  const isDone = deal.phase === "done";
  // Cards that this browser has cut are shared with nobody, so they have no such excuse.
  const areSecretsDue = !shuffle.withheld || evidence.salt !== null;
  for (let index = 0; index <= deal_index; index++) {
    deals[index] ??= { secret: null, dealers: [], cards: [], seenToEnd: false };
    // A secret that is held back counts as a wrong one.
    if (areSecretsDue && (index < deal_index || isDone))
      deals[index].secret ??= shuffle.secrets[index] ?? "";
  }
  const seen = deals[deal_index];
  seen.cards = union(seen.cards, cardsShown(evidence, deal, seat));
  seen.dealers = union(seen.dealers, [deal.dealer]);
  seen.seenToEnd ||= isDone;
}

/**
 * Every card in a view, each after those to whom the shuffle may have given it.
 * @param {Evidence} evidence
 * @param {DealView} deal
 * @param {number | null} viewer
 */
function cardsShown({ seats, handSize }, deal, viewer) {
  const isKittyTaken = seats * handSize < DECK.length && deal.kitty_left === 0;
  /** @type {(seat: number | null, card: string) => string} */
  const held = (seat, card) =>
    `${seat}${seat === deal.declarer && isKittyTaken ? KITTY : ""}${card}`;
  return [
    ...deal.hand.map((card) => held(viewer, card)),
    ...Object.entries(deal.seen_hands).flatMap(([seat, hand]) =>
      hand.map((card) => held(Number(seat), card)),
    ),
    ...[...deal.plays, ...deal.trick, ...deal.last_trick].map((play) => held(...play)),
    ...deal.buried.map((card) => held(deal.declarer, card)),
    ...deal.kitty.map((card) => KITTY + card),
  ];
}
