/** Fetching what the server draws, once the socket has said that it has changed. */

const PATIENCE = 8000;
const FIRST_RETRY = 2000;
const LONGEST_RETRY = 30_000;

/** Loads when asked: one at a time, only while the page is in sight, and until it succeeds. */
export class Refresh {
  #isDue = false;
  #timer = 0;
  #failures = 0;
  /** @type {AbortController | null} */
  #request = null;

  /** @param {(signal: AbortSignal) => Promise<unknown>} load */
  constructor(load) {
    this.load = load;
    const catchUp = () => this.#isDue && this.#after(0);
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("online", catchUp);
  }

  /** @param {number} [wait] It is not added to a wait that has begun. */
  ask(wait = 0) {
    this.#isDue = true;
    if (!this.#timer) this.#after(wait);
  }

  /**
   * An answer that is on its way is dropped.
   * @param {number} millis
   */
  postpone(millis) {
    this.#request?.abort();
    this.#after(millis);
  }

  /** @param {number} millis */
  #after(millis) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#run(), millis);
  }

  async #run() {
    this.#timer = 0;
    if (!this.#isDue || this.#request || document.hidden || !navigator.onLine) return;
    this.#isDue = false;
    this.#request = new AbortController();
    try {
      await this.load(this.#request.signal);
      this.#failures = 0;
      if (this.#isDue) this.ask();
    } catch {
      this.ask(Math.min(FIRST_RETRY * 2 ** this.#failures++, LONGEST_RETRY));
    }
    this.#request = null;
  }
}

/**
 * Throws if the site fails or is slow.
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Document | null>} Null if it has nothing to show there, as after a logout.
 */
export async function fetchPage(url, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  signal?.addEventListener("abort", abort);
  const deadline = setTimeout(abort, PATIENCE);
  try {
    // The header keeps the news of a ban for a page that is seen.
    const headers = { "X-Requested-With": "fetch" };
    const response = await fetch(url, { signal: request.signal, headers, redirect: "manual" });
    if (response.status >= 500) throw new Error(`${url} answered ${response.status}.`);
    return response.status === 200 ? parse(await response.text()) : null;
  } finally {
    clearTimeout(deadline);
  }
}

/** @param {string} html */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
