/** Deals the cards again from the secret and the salts, and compares them with what was shown. */

/** @import {Evidence, Finding} from "../types.js" */

export const DECK = [..."SHDC"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
/** Stands where a seat's number would, for the cards that are dealt to nobody. */
export const KITTY = "K";

/** @type {Finding[]} The findings that an honest server never causes. */
export const MISMATCHES = ["secret", "salt", "bot-salt", "dealer", "cards"];

/** @param {ArrayBuffer | Uint8Array} bytes */
export function toHex(bytes) {
  return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Whatever can be checked is checked, so a reason to doubt never hides a mismatch.
 * @param {Evidence} evidence
 * @param {number} index Of a deal that has ended.
 * @returns {Promise<Finding>}
 */
export async function judge(evidence, index) {
  const { salt, seat, seats, handSize, bots, deals, doubt } = evidence;
  const salts = Array.from({ length: seats }, (_, each) => evidence.salts?.[each] ?? "");
  const used = seat === null ? "" : salts[seat];
  if (bots.some((bot) => salts[bot])) return "bot-salt";
  if (salt && used && used !== salt && doubt !== "late") return "salt";
  if (!crypto.subtle) return "insecure";

  const { secret, dealers, cards, seenToEnd } = deals[index];
  const first = await keyMaker(deals[0].secret, evidence.commitments[0], salts);
  const key = await keyMaker(secret, evidence.commitments[index], salts);
  if (!key) return "secret";
  const keyed = await Promise.all(DECK.map(async (card) => (await key(card)) + card));
  const deck = keyed.sort().map((text) => text.slice(-2));
  /** @param {string} card */
  const dealtTo = (card) => {
    const hand = Math.floor(deck.indexOf(card) / handSize);
    return hand < seats ? String(hand) : KITTY;
  };
  if (!cards.every((shown) => shown.slice(0, -2).includes(dealtTo(shown.slice(-2)))))
    return "cards";
  if (first) {
    const due = (parseInt((await first("dealer")).slice(0, 2), 16) + index) % seats;
    if (dealers.some((dealer) => dealer !== due)) return "dealer";
  }

  if (!salt) return bots.includes(seat ?? -1) ? "newcomer" : "no-salt";
  if (used !== salt) return "late";
  if (doubt === "restarted") return doubt;
  const seen = new Set(cards.map((shown) => shown.slice(-2)));
  const handSeen = deck.every((card) => dealtTo(card) !== String(seat) || seen.has(card));
  return first && seenToEnd && handSeen ? "fair" : "missed";
}

/**
 * Null if the secret is not the one that the server committed to.
 * @param {string | null} secret
 * @param {string} commitment
 * @param {string[]} salts
 */
async function keyMaker(secret, commitment, salts) {
  if (!secret || !/^[0-9a-f]{64}$/.test(secret)) return null;
  const bytes = Uint8Array.from(secret.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  if (toHex(await crypto.subtle.digest("SHA-256", bytes)) !== commitment) return null;
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes, hmac, false, ["sign"]);
  return async (/** @type {string} */ word) => {
    const text = new TextEncoder().encode([...salts, word].join("|"));
    return toHex(await crypto.subtle.sign(hmac, key, text));
  };
}
