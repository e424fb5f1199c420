/**
 * A page asks for nothing until its socket says that something has changed.
 *
 * An element names a topic in `data-watch`, and in `data-stamp` the value that it was drawn from.
 * It gets a `changed` event for each other value. Out of sight, only those with `data-unseen` do.
 */

export class Watching {
  /** @type {Map<string, string>} The latest value of each topic. It outlives the socket. */
  #values = new Map();
  #asked = "";

  /** @param {(message: object) => boolean} send Gives whether it went out. */
  constructor(send) {
    this.send = send;
    const changes = { subtree: true, childList: true, attributeFilter: ["data-watch"] };
    new MutationObserver(() => this.#ask()).observe(document.body, changes);
    document.addEventListener("visibilitychange", () => this.#ask());
  }

  /** A new socket is told every value again, so nothing that happened meanwhile is missed. */
  opened() {
    this.#asked = "";
    this.#ask();
  }

  /** @param {{topic: string, value: string}} frame */
  take({ topic, value }) {
    const element = watchers().find(({ dataset }) => dataset.watch === topic);
    if (!element) return;
    const before = this.#values.get(topic) ?? element.dataset.stamp ?? "";
    this.#values.set(topic, value);
    if (value === before) return;
    element.dispatchEvent(new CustomEvent("changed", { detail: value, bubbles: true }));
  }

  #ask() {
    const named = watchers().map(({ dataset }) => dataset.watch);
    for (const topic of this.#values.keys()) if (!named.includes(topic)) this.#values.delete(topic);
    const topics = topicsWanted();
    if (topics.join(" ") === this.#asked) return;
    if (this.send({ type: "watch", topics })) this.#asked = topics.join(" ");
  }
}

export function topicsWanted() {
  const awake = watchers().filter(({ dataset }) => !document.hidden || "unseen" in dataset);
  return awake.map(({ dataset }) => dataset.watch);
}

/**
 * @param {string} selector Of the elements that watch.
 * @param {(value: string, element: HTMLElement) => void} react
 */
export function whenChanged(selector, react) {
  addEventListener("changed", (event) => {
    const element = /** @type {HTMLElement} */ (event.target);
    if (element.matches(selector)) react(/** @type {CustomEvent} */ (event).detail, element);
  });
}

function watchers() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-watch]")]);
}
