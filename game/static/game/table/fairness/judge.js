/** Deals the cards again from the secret and the salts, and compares them with what was shown. */

/** @import {Evidence, Finding} from "../types.js" */

const SEATS = [0, 1, 2, 3];
const DECK = [..."SHDC"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const HAND_SIZE = DECK.length / SEATS.length;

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
  const { salt, seat, bots, deals, doubt } = evidence;
  const salts = SEATS.map((each) => evidence.salts?.[each] ?? "");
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
  const dealt = deck.map((card, place) => `${Math.floor(place / HAND_SIZE)}${card}`);
  if (!cards.every((held) => dealt.includes(held))) return "cards";
  if (first) {
    const due = (parseInt((await first("dealer")).slice(0, 2), 16) + index) % SEATS.length;
    if (dealers.some((dealer) => dealer !== due)) return "dealer";
  }

  if (!salt) return "no-salt";
  if (used !== salt) return "late";
  if (doubt === "restarted") return doubt;
  const handSeen = cards.filter((held) => held[0] === String(seat)).length === HAND_SIZE;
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
