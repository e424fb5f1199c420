/** Solves the page's ALTCHA challenge, and sends the form that was held back for it. */

/** @typedef {{nonce: string, salt: string, cost: number, keyLength: number, keyPrefix: string}} Task */

/** @param {string} hex */
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {ArrayBuffer} bytes */
const hexOf = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Task} task */
async function solve({ nonce, salt, cost, keyLength, keyPrefix }) {
  const method = { name: "PBKDF2", hash: "SHA-256", salt: bytesOf(salt), iterations: cost };
  for (let counter = 0; ; counter++) {
    const password = bytesOf(nonce + counter.toString(16).padStart(8, "0"));
    const key = await crypto.subtle.importKey("raw", password, "PBKDF2", false, ["deriveBits"]);
    const derivedKey = hexOf(await crypto.subtle.deriveBits(method, key, keyLength * 8));
    if (derivedKey.startsWith(keyPrefix)) return { counter, derivedKey };
  }
}

async function solveAndSend() {
  const challenge = JSON.parse(document.getElementById("challenge")?.textContent ?? "");
  const solution = await solve(challenge.parameters);
  const field = /** @type {HTMLInputElement} */ (document.getElementById("solution"));
  field.value = btoa(JSON.stringify({ challenge, solution }));
  // The Back button, and an answer that goes back to the button's page, must not find this one.
  if (document.referrer.startsWith(`${location.origin}/`)) {
    history.replaceState(null, "", document.referrer);
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }
  field.form?.submit();
}

const again = document.getElementById("again");
if (again) again.addEventListener("click", solveAndSend, { once: true });
else solveAndSend();
