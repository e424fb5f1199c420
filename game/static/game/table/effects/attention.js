/** Keeps a phone awake through a match, and alerts a player who is in another tab or app. */

/** @import {State} from "../types.js" */

import { byId } from "../dom.js";
import { playableMoves, shownMatch } from "../state.js";
import { gettext } from "../words.js";
import { notify, withdrawNotification } from "./notifications.js";

export class Attention {
  #title = document.title;
  /** @type {string | undefined} The latest match that the player has had on screen. */
  #seenMatch;
  /** What the player was last alerted to. */
  #alert = "";
  /** @type {Promise<WakeLockSentinel | null> | null} */
  #wakeLock = null;
  #lacksWakeLock = false;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.#seenMatch = state.room.table.match?.code;
    // WebKit gives the lock only while it handles a tap, so each is a chance to ask again.
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => {
        if (!this.#lacksWakeLock) return;
        this.#wakeLock = null;
        this.update();
      });
    }
  }

  update() {
    const { seat, table } = this.state.room;
    const view = shownMatch(this.state);
    const isPlaying = seat !== null && table.status === "playing";
    const isOwnTurn = view !== null && playableMoves(this.state, view).length > 0;
    if (!document.hidden) this.#seenMatch = table.match?.code;
    const hasStarted = isPlaying && table.match?.code !== this.#seenMatch;

    let alert = hasStarted ? gettext("The match is starting") : "";
    if (isOwnTurn) alert = gettext("Your turn");
    if (table.call_ends_in !== null) alert = gettext("Your table for gold is ready.");
    const title = alert ? `● ${alert} · ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
    // An iPhone on silent has neither sound nor vibration.
    byId("table").classList.toggle("own-turn", isOwnTurn);

    // That the match has started is news only until the first turn.
    if (isOwnTurn) this.#seenMatch = table.match?.code;
    this.#notifyOnce(document.hidden ? alert : "");
    this.#keepAwake(isPlaying && !view?.paused && !document.hidden);
  }

  /** @param {string} alert */
  #notifyOnce(alert) {
    if (alert === this.#alert) return;
    this.#alert = alert;
    if (alert) notify(alert, this.#title, alert === gettext("Your turn") ? "turn" : "table");
    else withdrawNotification();
  }

  /**
   * The browser takes the lock away whenever the page is hidden, and may refuse it.
   * @param {boolean} isWanted
   */
  #keepAwake(isWanted) {
    if (!isWanted) {
      this.#wakeLock?.then((lock) => lock?.release());
      this.#wakeLock = null;
    } else if ("wakeLock" in navigator) {
      this.#wakeLock ??= this.#askForWakeLock();
    }
  }

  async #askForWakeLock() {
    this.#lacksWakeLock = false;
    // eslint-disable-next-line compat/compat -- Its caller guards it.
    const lock = await navigator.wakeLock.request("screen").catch(() => null);
    const asked = this.#wakeLock;
    if (!lock) this.#lacksWakeLock = true;
    else lock.onrelease = () => (this.#lacksWakeLock ||= asked === this.#wakeLock);
    return lock;
  }
}
