"""A rush and a second factor, in a browser on a phone."""

import pytest
from playwright.sync_api import expect

from accounts.proof_of_work import USUAL_FROM_AN_ADDRESS
from tests.browser.accessibility import assert_accessible
from tests.browser.player import PHONE
from tests.browser.test_getting_in import Phone
from tests.support.client import Visitor
from tests.support.second_factor import code_of

PASSWORD = "demli-çay-77"
MAKE_OPERATORS = f"""
from accounts.models import Member
for name in ("Patron", "Ortak"):
    Member.objects.create_superuser(name, password="{PASSWORD}")
"""


@pytest.fixture(scope="module")
def site(browser, start_site):
    public = {"DJANGO_SETTINGS_MODULE": "tests.support.public_settings", "BATAK_PROXIES": "::1"}
    site = start_site(time_scale=1, **public)
    site.manage("shell", "--no-imports", "-c", MAKE_OPERATORS)
    return site


@pytest.fixture
def operator(new_player):
    """The site takes itself for HTTPS, and would refuse a socket from these pages' origin."""
    player = new_player(member=False)
    player.page.route_web_socket("**/socket/", lambda socket: None)
    return player


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def type_password(page, name=None):
    if name:
        page.fill('[name="login"]', name)
    page.fill('[name="password"]', PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_in_a_rush_one_tap_still_leads_to_a_table_and_back(browser, site):
    for _ in range(USUAL_FROM_AN_ADDRESS.most):
        Visitor(site.url, "", "").post("/accounts/guest/", next="/robots.txt")
    # Not `new_player`: Chromium logs the status of the page that asks for the work as an error.
    with browser.new_context(base_url=site.url, viewport=PHONE) as context:
        page, statuses = context.new_page(), []
        page.on("response", lambda r: r.request.method == "POST" and statuses.append(r.status))
        page.goto("/")
        page.locator('[data-action="practice-ihaleli"]').filter(visible=True).first.click()
        expect(page.locator("#table")).to_be_visible()
        assert statuses == [429, 302]
        page.go_back()
        expect(page).to_have_url("/")


def test_an_operator_is_led_through_setting_up_an_app(operator, site):
    page = operator.page
    page.goto("/staff/")
    type_password(page, "Patron")
    expect(page).to_have_url("/accounts/2fa/")
    check(page)
    operator.action("add-app").click()
    type_password(page)
    expect(page.locator(".code-square svg")).to_be_visible()
    check(page)
    page.fill('[name="code"]', code_of(page.inner_text(".secret")))
    operator.action("confirm").click()
    expect(page.locator(".recovery-codes li")).to_have_count(10)
    check(page)
    operator.action("kept").click()
    operator.action("to-staff").click()
    expect(page).to_have_url("/staff/")
    page.goto("/accounts/sessions/")
    check(page)


def test_a_passkey_is_a_second_factor_too(operator):
    phone, page = Phone(operator), operator.page
    phone.open("/staff/")
    type_password(page, "Ortak")
    operator.action("add-passkey").click()
    type_password(page)
    page.click("#passkey")
    expect(page.locator(".recovery-codes li")).to_have_count(10)

    page.context.clear_cookies()
    phone.open("/staff/")
    type_password(page, "Ortak")
    check(page)
    page.click("#passkey")
    expect(page).to_have_url(f"{phone.url}/staff/")
