/** Tells the player what they may not be looking at: by voice, sound and vibration. */

/** @import {MatchView, State} from "../types.js" */

import { timeLeft, urgency } from "../clock.js";
import { options } from "../options.js";
import { promptText } from "../parts/prompt.js";
import { playableMoves, shownMatch } from "../state.js";
import { gettext, seconds } from "../words.js";
import { narrate, say } from "./narration.js";
import { newsBetween } from "./news.js";
import { sound } from "./sounds.js";

const BUZZ = [40, 60, 40];

export class Announcer {
  /** @type {string | null} The step at which the player was last told that it is their turn. */
  #turn = null;
  #warning = "";
  #told;

  /** @param {State} state What happened before the page opened is not news. */
  constructor(state) {
    this.state = state;
    this.#told = shownMatch(state);
  }

  update() {
    const view = shownMatch(this.state);
    if (view && view !== this.#told) this.#tellNews(view);
    this.#told = view;

    const toMove = view !== null && playableMoves(this.state, view).length > 0;
    if (toMove && view.step !== this.#turn) this.#tellTurn(view);
    if (toMove) this.#warnOfTime(view);
    this.#turn = toMove ? view.step : null;
  }

  /** @param {MatchView} view */
  #tellNews(view) {
    const news = [...newsBetween(this.#told, view)];
    for (const item of news) narrate(this.state, view, item);
    // Once each, since a reconnection can bring a dozen cards together.
    for (const kind of new Set(news.map((item) => item.kind))) sound(kind);
  }

  /** @param {MatchView} view */
  #tellTurn(view) {
    this.#warning = "";
    say(promptText(this.state, view));
    sound("turn");
    if (options.vibration && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  }

  /** @param {MatchView} view */
  #warnOfTime({ seat, players }) {
    const clock = seat === null ? null : players[seat].clock;
    if (!clock) return;
    const { isExtra, isRunningOut } = urgency(this.state, clock);
    const warning = isRunningOut ? "running out" : isExtra ? "extra" : "";
    if (!warning || warning === this.#warning) return;
    this.#warning = warning;
    say(
      gettext("You have %(count)s s left.", { count: seconds(timeLeft(this.state, clock).left) }),
    );
    sound("hurry");
  }
}
