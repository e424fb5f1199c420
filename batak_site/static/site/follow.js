/** Says so while the chat that staff follow cannot be refreshed. */

const notice = /** @type {HTMLElement} */ (document.getElementById("stale"));

document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (xhr.status === 403) location.reload(); // The page says why.
  notice.hidden = successful === true;
});
