"""What must hold of the table in every phase."""

from tests.browser.accessibility import assert_accessible

# The phone comes last, which leaves the page as the tests expect it.
SIZES = [(1440, 900), (768, 1024), (640, 360), (360, 640)]

FAULTS = """() => {
    const TARGET = 44;
    const faults = [];
    const check = (selector, fault, isFaulty) => {
        for (const element of document.querySelectorAll(selector)) {
            if (element.checkVisibility() && isFaulty(element.getBoundingClientRect(), element))
                faults.push(`${fault}: ${element.cloneNode().outerHTML}`);
        }
    };
    check("html", "scrolls", (_, html) =>
        html.scrollWidth > innerWidth || html.scrollHeight > innerHeight);
    check(".card, .seat, .tag, .corner, .prompt, .paper, .controls *, .bar button", "out of sight",
        (box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight);
    check("button, .button, .home", "small", (box) => Math.min(box.width, box.height) < TARGET);

    // Cards overlap, so what counts is the part that a finger can reach.
    check("#table:not(:has(dialog[open], .result)) .hand .card", "covered", (box, card) => {
        const hits = (x, y) => card.contains(document.elementFromPoint(x, y));
        const pixels = (from, length) => Array.from({ length }, (_, step) => from + step);
        const across = pixels(box.x, box.width).filter((x) => hits(x, box.y + box.height / 3));
        if (across.length < TARGET) return true;
        return pixels(box.y, box.height).filter((y) => hits(across[TARGET / 2], y)).length < TARGET;
    });
    return faults;
}"""


def inspect(page):
    """At each size it all fits, with full targets and a free hand; and axe has no complaint."""
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("() => new Promise(requestAnimationFrame)")  # The page has seen the resize.
        faults = page.evaluate(FAULTS)
        assert not faults, (width, height, *faults)
    assert_accessible(page)
