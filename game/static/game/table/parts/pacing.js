/** Alone against bots, the player sets the pace: a pause, the bots' speed, and no wait for a deal. */

/** @import {MatchView, State} from "../types.js" */

import { button, h } from "../dom.js";
import { gettext } from "../words.js";

/**
 * For the menu.
 * @param {State} state
 * @param {MatchView | null} view
 */
export function paceControls(state, view) {
  if (!view || !setsThePace(state, view)) return null;
  const paces = { slow: gettext("Slow"), normal: gettext("Normal"), fast: gettext("Fast") };
  return h(
    "div",
    { class: "pacing" },
    h(
      "div",
      { role: "group", "aria-labelledby": "pace-title" },
      h("span", { id: "pace-title" }, gettext("Bots")),
      Object.entries(paces).map(([pace, label]) =>
        button("pace", label, "", { "data-key": pace, "aria-pressed": view.pace === pace }),
      ),
    ),
    !view.paused && button("pause", gettext("Pause")),
  );
}

/**
 * For the sheet between two deals.
 * @param {State} state
 * @param {MatchView} view
 */
export function nextDealButton(state, view) {
  const isWaiting = setsThePace(state, view) && view.phase === "done" && !view.paused;
  return isWaiting && button("next-deal", gettext("Continue"), "primary");
}

/**
 * @param {State} state
 * @param {MatchView} view
 */
function setsThePace({ setup }, { seat, phase }) {
  return setup.kind === "practice" && seat !== null && phase !== "finished";
}
