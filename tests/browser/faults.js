// Run in a page, it lists each control and each text that is covered, cut off, too small or out of sight.
(narrowestCard, leastText = 0) => {
  const TARGET = 44;
  const faults = new Set();
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const report = (fault, element) => {
    const said = element.getAttribute("aria-label") ?? element.textContent.slice(0, 30);
    faults.add(`${fault}: ${element.getAttribute("class") ?? element.tagName} "${said}"`);
  };
  const within = (box, frame) =>
    box.left >= frame.left - 1 &&
    box.right <= frame.right + 1 &&
    box.top >= frame.top - 1 &&
    box.bottom <= frame.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const nearest = (test) => {
    const known = new Map([[null, null]]);
    return function find(element) {
      if (!known.has(element)) {
        known.set(element, test(getComputedStyle(element)) ? element : find(element.parentElement));
      }
      return known.get(element);
    };
  };
  const hider = nearest((style) => style.clipPath !== "none");
  const scroller = nearest((style) => /auto|scroll/.test(style.overflowY));
  const shortener = nearest(
    (style) => style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none",
  );
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !hider(element);

  // A sheet is meant to lie over the felt and the hand, and a long one is meant to scroll.
  const hasSheet = all(".result, .notes.open, .menu, .last-trick").some(isShown);
  const isJudged = (element) =>
    isShown(element) &&
    !(hasSheet && element.closest(".felt, .hand, .chat") && !element.closest(".last-trick"));
  const isScrolledAway = (element, box) => {
    const frame = scroller(element);
    if (!frame) return false;
    // The older rows of a score sheet slide under its heading.
    const scrolls = frame.scrollHeight > frame.clientHeight;
    const heading = scrolls && element.closest("tbody")?.previousElementSibling;
    if (heading && box.top < heading.getBoundingClientRect().bottom) return true;
    return !within(box, frame.getBoundingClientRect()) || isScrolledAway(frame.parentElement, box);
  };

  for (const card of all(".trick .card")) card.style.pointerEvents = "auto";
  // The way back is a column beside a hand that lies sideways, and narrows it.
  if (document.querySelector(".way-back")) narrowestCard = Math.min(narrowestCard, 32);
  const topmost = (x, y) => document.elementFromPoint(x, y);

  for (const control of all("#table :is(button, a, input)").filter(isJudged)) {
    const box = control.getBoundingClientRect();
    if (isScrolledAway(control, box)) continue;
    if (!within(box, screen)) report("off screen", control);
    const hits = (x, y) => control.contains(topmost(x, y));
    if (control.matches(".card")) {
      // Cards overlap, so what counts is the part that a finger can reach.
      const first = (from, isHit) =>
        [0, 1, 2, 4, 7, 11].map((skew) => from + skew).find(isHit) ?? 0;
      const left = first(box.x, (x) => hits(x, box.y + 20));
      const top = first(box.y, (y) => hits(left + 12, y));
      const isWhole = hits(left + narrowestCard - 2, top + 20) && hits(left + 12, top + TARGET - 2);
      if (!isWhole) report("hard to hit", control);
      continue;
    }
    if (control.matches("button") && Math.min(box.width, box.height) < TARGET - 0.1) {
      report("small", control);
    }
    const spots = [0.2, 0.8].flatMap((x) => [0.2, 0.8].map((y) => [x, y]));
    if (!spots.every(([x, y]) => hits(box.x + box.width * x, box.y + box.height * y))) {
      report("covered", control);
    }
  }

  const texts = document.createTreeWalker(document.querySelector("#table"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const owner = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || owner.closest("svg, button.card") || !isJudged(owner))
      continue;
    const size = parseFloat(getComputedStyle(owner).fontSize);
    if (size < leastText) report(`${size} px`, owner);
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const shortened = shortener(owner);
    const frame = owner.closest(".about, .tag, .button, .corner, .paper, .felt, #table");
    const history = owner.closest(".centre .lines");
    for (const line of shortened ? [shortened.getBoundingClientRect()] : range.getClientRects()) {
      // The oldest calls give way, but only whole.
      if (history && line.left >= history.getBoundingClientRect().right) continue;
      if (line.width < 3 || isScrolledAway(owner, line)) continue;
      // A line's box is taller than its letters.
      const ink = new DOMRect(line.x, line.y + line.height / 4, line.width, line.height / 2);
      if (!within(ink, screen)) report("off screen", owner);
      if (!within(ink, (history ?? frame).getBoundingClientRect())) report("spills", owner);
      const whole =
        owner.closest(".card, .about, .clock, .corner, .prompt, td, th") ?? shortened ?? owner;
      for (const top of [topmost(ink.left + 2, ink.top), topmost(ink.right - 2, ink.bottom)]) {
        const isOwnButton = top?.matches(".who") && top.parentElement.contains(owner);
        if (top && !whole.contains(top) && !top.contains(owner) && !isOwnButton) {
          report("covered", owner);
        }
      }
    }
  }
  return [...faults];
};
