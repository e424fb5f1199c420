/** Opens and closes a `popover` where the browser cannot: before iOS 17 and Samsung Internet 23. */

/** @param {Element | null} kept */
function closeAllBut(kept) {
  for (const open of document.querySelectorAll("[popover][data-open]")) {
    if (open !== kept) open.removeAttribute("data-open");
  }
}

if (!CSS.supports("selector(:popover-open)")) {
  addEventListener("click", ({ target }) => {
    const id = target instanceof Element && target.closest("button")?.getAttribute("popovertarget");
    if (id) document.getElementById(id)?.toggleAttribute("data-open");
  });
  // Safari sends no click for a tap on plain text.
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element)) return;
    const id = target.closest("button")?.getAttribute("popovertarget");
    closeAllBut(id ? document.getElementById(id) : target.closest("[popover]"));
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeAllBut(null));
}
