/**
 * For a page that keeps itself up to date by asking.
 *
 * htmx does this on the staff's pages. A player's must not move a row or replace a button under a
 * finger, so each puts the answer in place by itself.
 */

const PATIENCE = 8000;

/** Asks again and again, and at once when the page or the network comes back. */
export class Poll {
  #timer = 0;
  #request = new AbortController();

  /**
   * Both give the milliseconds until the next time, or null to stop.
   * @param {(signal: AbortSignal) => Promise<number | null>} ask
   * @param {() => number | null} failed
   */
  constructor(ask, failed) {
    this.ask = ask;
    this.failed = failed;
    document.addEventListener("visibilitychange", () => document.hidden || this.now());
    addEventListener("online", () => this.now());
  }

  async now() {
    this.stop();
    const { signal } = (this.#request = new AbortController());
    const wait = await this.ask(signal).catch(() => (signal.aborted ? null : this.failed()));
    if (wait !== null && !signal.aborted) this.after(wait);
  }

  /** @param {number} millis */
  after(millis) {
    this.stop();
    this.#timer = setTimeout(() => this.now(), millis);
  }

  /** An answer that is on its way is dropped. */
  stop() {
    clearTimeout(this.#timer);
    this.#request.abort();
  }
}

/**
 * Throws if the site fails or is slow.
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {Record<string, string>} headers
 * @returns {Promise<string | null>} Null if the login has ended.
 */
export async function fetchText(url, signal, headers = {}) {
  const request = new AbortController();
  const abort = () => request.abort();
  signal.addEventListener("abort", abort);
  const deadline = setTimeout(abort, PATIENCE);
  try {
    const response = await fetch(url, { signal: request.signal, headers });
    if (response.status === 204) return null;
    if (response.status !== 200) throw new Error(`${url} answered ${response.status}.`);
    return await response.text();
  } finally {
    clearTimeout(deadline);
  }
}

/**
 * @param {Parameters<typeof fetchText>} request
 * @returns {Promise<Document | null>} Null if the login has ended.
 */
export async function fetchPage(...request) {
  const text = await fetchText(...request);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}
