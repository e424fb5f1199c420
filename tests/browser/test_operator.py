from playwright.sync_api import expect

from accounts.models import Member
from tests.browser.accessibility import assert_accessible
from tests.browser.inspection import inspect


def promote(name):
    Member.objects.filter(username=name).update(is_superuser=True)


def test_a_table_hears_of_an_announcement_and_a_pause_without_reloading(new_player, unhurried):
    operator, player = new_player(site=unhurried), new_player(site=unhurried)
    unhurried.call("tests.browser.test_operator.promote", operator.name)
    player.page.goto(player.visitor.open_table())
    news = player.page.locator("#news")
    expect(news).to_be_hidden()

    operator.page.goto("/staff/site/")
    assert_accessible(operator.page)
    operator.page.goto("/staff/site/notices/")
    operator.page.fill("[name=announcement_tr]", "<b>Saat 21.00</b> bakım var")
    operator.action("announce").click()
    expect(news).to_contain_text("<b>Saat 21.00</b> bakım var")
    player.page.click("#close-news")
    player.page.reload()
    expect(player.action("start")).to_be_visible()
    expect(news).to_be_hidden()

    operator.action("pause").click()
    expect(player.page.locator("#paused")).to_be_visible()
    expect(player.page.locator(".invite")).to_contain_text("bakım bitince")
    inspect(player.page)

    operator.action("resume").click()
    expect(player.page.locator("#paused")).to_be_hidden()
    player.action("start").click()
    expect(player.page.locator(".hand .card")).to_have_count(13)
