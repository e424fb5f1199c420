import pytest

from game.pages.catalogue import PAGES
from tests.browser.accessibility import assert_accessible


@pytest.fixture
def page(new_player):
    return new_player(member=False).page


def test_every_page_is_accessible_fits_a_phone_and_asks_no_other_host(page, site):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    for public_page in PAGES:
        page.goto(f"/{public_page.route}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        assert_accessible(page)
    assert [url for url in requested if not url.startswith(tuple(site.urls))] == []


def test_chromium_accepts_the_manifest(page):
    page.goto("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Batak")
    assert page.request.get(page.get_attribute("[rel=apple-touch-icon]", "href")).ok
