"""Every page that is neither the table nor a public page, on a phone."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.support.client import start_match

FILL_THE_SITE = """
from accounts.models import Member
from game.operations import demo
from game.moderation.actions import verdicts as moderation
demo.MATCHES = 4
*_, match = demo.fill_site()
Member.objects.filter(username="{owner}").update(is_superuser=True)
owner, sample = (Member.objects.get(username=name) for name in ("{owner}", "Örnek1"))
moderation.sanction(owner, sample, "warn", "Örnek", None)
print(match.code, match.table.code, match.players.first().member, match.table.lines.last().pk)
"""


@pytest.fixture(scope="module")
def site(unhurried):
    return unhurried


def check(page, *paths):
    for path in paths:
        assert page.goto(path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert_accessible(page)


def test_a_visitors_pages(new_player, site):
    invitation = site.visitor().open_table()
    accounts = [f"/accounts/{page}/" for page in ("login", "signup", "password/reset")]
    check(new_player(member=False).page, "/leaderboard/", invitation, *accounts)


def test_a_members_pages_and_the_staffs(new_player, site):
    owner = new_player()
    script = FILL_THE_SITE.format(owner=owner.name)
    match, table, name, line = site.manage("shell", "--no-imports", "-c", script).split()
    check(owner.page, "/", "/tables/new/", "/wallet/", "/settings/", "/settings/delete/")
    check(owner.page, "/accounts/email/", "/accounts/logout/", "/leaderboard/?board=gold")
    check(owner.page, f"/players/{name}/", f"/matches/{match}/")
    staff = ["", "members/Örnek1/", "chat/", f"chat/{line}/", f"tables/{table}/", "words/", "log/"]
    check(owner.page, *(f"/staff/{path}" for path in staff))

    with ExitStack() as stack:
        path, [tab] = start_match([owner.visitor], stack, stake=100)
        check(owner.page, "/staff/tables/")
        owner.page.goto(path)
        owner.visitor.post(f"/staff/matches/{tab.match['match']}/cancel/", reason="Deneme")
    expect(owner.page.locator(".result")).to_contain_text("Herkesin altını geri verildi.")
    expect(owner.page.locator(".hand .card")).to_have_count(0)
