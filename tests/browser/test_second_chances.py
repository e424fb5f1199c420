"""A mistake tried again, and a ban appealed, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible

REVIEW_A_MATCH = """
from accounts.models import Member
from tests.support.matches import stored_match
from tests.support.mistakes import bidding, playing, review_of
member = Member.objects.get(username="{name}")
match = stored_match([member], length=1)
print(review_of(member, match, (playing, 20), (bidding, 9)).mistakes[0]["better"])
"""
REVIEW_A_BURIAL = """
from accounts.models import Member
from game.engine.moves import parse_move
from tests.support.matches import stored_match
from tests.support.mistakes import burying, review_of
member = Member.objects.get(username="{name}")
highest = lambda view, parse=parse_move: parse(view.legal[-1])
match = stored_match([member], length=1, mode="gommeli", choose=highest)
print(review_of(member, match, (burying, 20)).mistakes[0]["better"])
"""
BAN = """
from accounts.models import Member
from game.moderation.actions import verdicts as moderation
Member.objects.filter(username="{staff}").update(is_superuser=True)
staff, member = (Member.objects.get(username=name) for name in ("{staff}", "{name}"))
moderation.sanction(staff, member, "ban", "Hile", None)
"""


@pytest.fixture(scope="module")
def site(unhurried):
    return unhurried


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def test_a_mistake_is_tried_again(new_player, site):
    player = new_player()
    page, script = player.page, REVIEW_A_MATCH.format(name=player.name)
    better = site.manage("shell", "--no-imports", "-c", script).strip()
    page.goto(f"/players/{player.name}/")
    check(page)
    page.locator('[data-action="retry"]').first.click()
    page.locator(f'button[value="{better}"]').click()
    expect(page.locator('[data-cost="0"]')).to_be_in_viewport()
    page.wait_for_load_state()
    check(page)
    page.locator('[data-action="next"]').click()
    expect(page.get_by_role("heading", name="Kaç dersin?")).to_be_visible()


def test_a_burial_is_tried_again_as_a_whole(new_player, site):
    player = new_player()
    page, script = player.page, REVIEW_A_BURIAL.format(name=player.name)
    _, *cards = site.manage("shell", "--no-imports", "-c", script).split()
    page.goto(f"/players/{player.name}/")
    page.locator('[data-action="retry"]').click()
    for card in cards[1:]:
        page.locator(f'input[value="{card}"]').check()
    player.action("bury").click()
    expect(page.get_by_role("alert")).to_contain_text("3")
    page.locator(f'input[value="{cards[0]}"]').check()
    player.action("bury").click()
    expect(page.locator('[data-cost="0"]')).to_be_in_viewport()
    page.wait_for_load_state()
    check(page)


def test_a_ban_is_appealed_and_lifted(new_player, site):
    staff, banned = new_player(), new_player(member=False)
    visitor = site.visitor()
    site.manage("shell", "--no-imports", "-c", BAN.format(staff=staff.name, name=visitor.name))
    page = banned.page
    page.context.add_cookies([{"name": "sessionid", "value": visitor.session, "url": visitor.url}])
    # Not in the page, whose console would report the refusal.
    assert page.request.get("/").status == 403
    page.goto("/sanctions/")
    check(page)
    page.get_by_label("Sence neden kaldırılmalı?").fill("Kuzenim oynadı.")
    page.locator('[data-action="appeal"]').click()
    expect(page.get_by_text("Yanıt bekliyor.")).to_be_visible()

    staff.page.goto("/staff/appeals/")
    check(staff.page)
    staff.page.get_by_label("Gerekçe").fill("Haklısın.")
    staff.page.get_by_role("button", name="Kabul et ve kaldır").click()
    expect(staff.page.locator("[data-appeal]")).to_have_count(0)
    page.reload()
    expect(page.get_by_text("Haklısın.")).to_be_visible()
