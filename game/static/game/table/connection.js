/** A socket that comes back by itself. */

/** @import {Frame} from "./types.js" */

const FIRST_RETRY = 400;
const LONGEST_RETRY = 2000; // Clocks start again as soon as the site is back.
// No login, and no such table. Trying again would get the same answer.
const TURNED_AWAY = [4401, 4404];
const TOO_MANY_SOCKETS = 4409;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardAt = 0;
  #timer = 0;

  /**
   * @param {string} path The socket is at `socket/` below it.
   * @param {number} silenceLimit The server pings more often than this.
   * @param {{opened: () => void, received: (frame: Frame) => void, dropped: () => void, turnedAway: () => void}} events
   */
  constructor(path, silenceLimit, events) {
    this.url = `${location.origin.replace(/^http/, "ws")}${path}socket/`;
    this.silenceLimit = silenceLimit;
    this.events = events;
    addEventListener("offline", () => this.#socket && this.#retry());
    // A sleeping tab's timers stand still, so it checks for itself on waking.
    addEventListener("online", () => this.#wake());
    addEventListener("focus", () => this.#wake());
    addEventListener("pointerdown", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#open();
  }

  /**
   * @param {object} message
   * @returns {boolean} Whether it went out.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Closes it until the member comes back to the page. */
  rest() {
    this.#abandon();
    clearTimeout(this.#timer);
  }

  #open() {
    this.#abandon();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => this.events.opened();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#closed(code);
    this.#expectMore();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#failures = 0;
    this.#expectMore();
    if (frame.type === "ping") this.send({ type: "pong" });
    else this.events.received(frame);
  }

  /** A dead connection may never close, so silence counts as closing. */
  #expectMore() {
    this.#heardAt = Date.now();
    this.#after(this.silenceLimit, () => this.#retry());
  }

  /** @param {number} code */
  #closed(code) {
    if (TURNED_AWAY.includes(code)) {
      this.rest();
      this.events.turnedAway();
      return;
    }
    this.#retry();
    if (code === TOO_MANY_SOCKETS) this.rest(); // It would push out another tab in turn.
  }

  #retry() {
    this.#abandon();
    this.events.dropped();
    const wait = Math.min(FIRST_RETRY * 2 ** this.#failures++, LONGEST_RETRY);
    // At random, so that a restarted server is not met by every browser at once.
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#open());
  }

  #wake() {
    if (this.#socket && Date.now() - this.#heardAt > this.silenceLimit) this.#retry();
    if (!this.#socket) this.#open();
  }

  #abandon() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} delay
   * @param {() => void} callback
   */
  #after(delay, callback) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(callback, delay);
  }
}
