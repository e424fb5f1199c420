/** A double tap sends a form once. Sent twice, a sign-up would find its own name taken. */

const RETRY_AFTER = 10_000;

/** @type {{target: EventTarget | null, timeStamp: number} | null} */
let last = null;

addEventListener("submit", (event) => {
  // Only the same form: after one that downloads a file, the page is still in use.
  if (event.target === last?.target && event.timeStamp - last.timeStamp < RETRY_AFTER) {
    event.preventDefault();
  } else {
    last = { target: event.target, timeStamp: event.timeStamp };
  }
});
// The back button may bring this very page back.
addEventListener("pageshow", () => (last = null));
