import pytest
from playwright.sync_api import expect, sync_playwright

from tests.bench.chromium import find_chromium
from tests.browser.player import PHONE, Player
from tests.support.timing import SHORT_PAUSES, patient

PATIENCE = 60_000
# A toast would go after a few seconds, whether or not a slow test had read it.
TOASTS_STAY = """{
    const later = setTimeout;
    window.setTimeout = (job, ...rest) => job.name === "clearToast" ? 0 : later(job, ...rest);
}"""

expect.set_options(timeout=PATIENCE)


# Not for the whole run: while Playwright's event loop is open, Django refuses database calls.
@pytest.fixture(scope="module")
def browser():
    if (chromium := find_chromium()) is None:
        pytest.skip("Browser tests need Chromium, on the PATH or named in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def site(browser, start_site):
    """Its clocks are short, so a test that plays on it must not mind who made a move."""
    return start_site(time_scale=0.25)


@pytest.fixture(scope="module")
def unhurried(browser, start_site):
    """No clock runs out."""
    return start_site(time_scale=1, **patient())


@pytest.fixture(scope="module")
def brisk(browser, start_site):
    """For whole deals: no clock runs out, and the pauses are short."""
    return start_site(time_scale=1, **patient(**SHORT_PAUSES))


@pytest.fixture
def new_player(browser, request):
    """A browser of its own, at phone size. Any error in its console fails the test."""
    contexts, errors = [], []

    def make(*, member=True, site=None, **device):
        visitor = (site or request.getfixturevalue("site")).visitor()
        device = {"locale": "tr-TR", "viewport": PHONE, "reduced_motion": "reduce", **device}
        device.setdefault("service_workers", "block")  # `page.route` would not see past one.
        context = browser.new_context(base_url=visitor.url, **device)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(TOASTS_STAY)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        if member:
            context.add_cookies(
                [{"name": "sessionid", "value": visitor.session, "url": visitor.url}]
            )
        contexts.append(context)
        return Player(context.new_page(), visitor.name, visitor)

    yield make
    for context in contexts:
        context.close()
    assert errors == []
