/** For parts/share.html. Without a share sheet, the button's own link opens WhatsApp. */

for (const box of document.querySelectorAll(".share")) {
  const shown = /** @type {Element} */ (box.querySelector(".share-text"));
  const copy = /** @type {HTMLElement} */ (box.querySelector('[data-action="copy"]'));
  const text = shown.textContent ?? "";

  box.querySelector('[data-action="share"]')?.addEventListener("click", (click) => {
    if (!("share" in navigator)) return;
    click.preventDefault();
    navigator.share({ text }).catch(() => {}); // Closing the sheet rejects, and is no error.
  });

  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = copy.dataset.done ?? "";
    } catch {
      getSelection()?.selectAllChildren(shown); // There is no clipboard without HTTPS.
    }
  });
}
