/** A password is typed once, so its owner must be able to look at it. */

for (const button of document.querySelectorAll(".show-password")) {
  const box = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  /** @param {boolean} shown */
  const show = (shown) => {
    box.type = shown ? "text" : "password";
    button.setAttribute("aria-pressed", String(shown));
  };
  // As text, it would be given a capital, and sent to a spelling service.
  box.autocapitalize = "none";
  box.spellcheck = false;
  button.addEventListener("click", () => show(box.type === "password"));
  // Or the browser would remember it as ordinary text.
  box.form?.addEventListener("submit", () => show(false));
}
