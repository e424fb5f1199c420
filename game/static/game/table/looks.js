/** How large and in which colours the table is drawn: the player's options, and the phone's text size. */

import { h } from "./dom.js";
import { options } from "./options.js";

// iOS tells its text size only through this font, which is 17 px where others have 16.
const IS_APPLE = CSS.supports("font", "-apple-system-body");
const probe = h("i", {
  class: "visually-hidden",
  style: IS_APPLE ? "font: -apple-system-body" : "font-size: medium",
});
document.body.append(probe);

/** The stylesheet keeps the text to what the screen has room for. Gives the `rem` that results. */
export function applyLooks() {
  const page = document.documentElement;
  const wanted = parseFloat(getComputedStyle(probe).fontSize) * (IS_APPLE ? 16 / 17 : 1);
  page.style.setProperty("--phone-text", `${wanted}px`);
  page.classList.toggle("four-colours", options.fourColours);
  page.classList.toggle("large-cards", options.largeCards);
  return parseFloat(getComputedStyle(page).fontSize);
}
