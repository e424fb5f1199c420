/** A double tap sends a form once. Sent twice, a sign-up would find its own name taken. */

const RETRY_AFTER = 10_000;

let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < RETRY_AFTER) event.preventDefault();
  else sentAt = event.timeStamp;
});
// The back button may bring this very page back.
addEventListener("pageshow", () => (sentAt = -Infinity));
