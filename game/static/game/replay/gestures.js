/** Keys and swipes, each as the name of the button that does the same. */

const SHORTEST_SWIPE = 40;

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous-move",
  ArrowRight: "next-move",
  ArrowUp: "previous-trick",
  ArrowDown: "next-trick",
  PageUp: "previous-deal",
  PageDown: "next-deal",
  Home: "first",
  End: "last",
  Escape: "close",
};

/** @param {(action: string) => void} act */
export function listenToKeys(act) {
  addEventListener("keydown", (press) => {
    const action = KEYS[press.key];
    // A long score sheet scrolls by these keys.
    const inSheet = action !== "close" && document.activeElement?.matches(".notes");
    if (!action || inSheet || press.altKey || press.ctrlKey || press.metaKey) return;
    press.preventDefault();
    act(action);
  });
}

/**
 * Sideways by a move, and up or down by a trick, as if pulling the next one into sight.
 * @param {HTMLElement} surface
 * @param {(action: string) => void} act
 */
export function listenToSwipes(surface, act) {
  /** @type {PointerEvent | null} */
  let start = null;
  surface.addEventListener("pointerdown", (press) => {
    const onFelt = press.target instanceof Element && press.target.closest(".felt");
    // A second finger means a pinch.
    start = onFelt && press.isPrimary && press.pointerType !== "mouse" ? press : null;
  });
  surface.addEventListener("pointerup", ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    start = null;
    const [distance, stride] =
      Math.abs(across) > Math.abs(down) ? [across, "move"] : [down, "trick"];
    if (Math.abs(distance) >= SHORTEST_SWIPE)
      act(`${distance < 0 ? "next" : "previous"}-${stride}`);
  });
}
