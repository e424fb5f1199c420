import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.inspection import inspect
from tests.support.client import finished, start_match
from tests.support.servers import wait_for

MARKUP = "<img src=x onerror=alert(1)> {{7*7}} \u202e" + "W" * 90 + "\u0301" * 60
# One is shown for only a few seconds.
NOTE_BUBBLES = """() => {
    window.bubbles = new Set();
    const shown = () => document.querySelector('.seat[data-position="2"] .bubble')?.textContent;
    new MutationObserver(() => bubbles.add(shown()))
        .observe(document.body, {childList: true, subtree: true});
}"""


def send(player, text):
    player.action("chat").fill(text)
    player.action("chat").press("Enter")


def give_up(tabs):
    """Bids, and surrenders at once. True when the match is over."""
    for tab in tabs:
        if tab.view["phase"] == "play":
            tab.move("surrender")
        elif "bid 3" in tab.view["deal"]["legal"]:
            tab.move("bid 3")
    return finished(tabs)


def test_a_message_is_reported_staff_mute_its_sender_and_the_sender_is_told(new_player, unhurried):
    witness, offender, moderator = (
        new_player(site=unhurried, locale="en-GB", has_touch=True) for _ in range(3)
    )
    unhurried.manage("moderator", moderator.name)
    with ExitStack() as stack:
        path, _ = start_match([witness.visitor, offender.visitor], stack)
    for player in (witness, offender):
        player.page.goto(path)
    line = witness.page.locator('[data-chat-line="text"]')

    send(offender, "x" * 201)
    expect(offender.page.locator("#toast")).to_contain_text("at most 200 characters")
    expect(offender.action("chat")).to_have_value("x" * 201)
    send(offender, MARKUP)
    expect(offender.action("chat")).to_have_value("")

    expect(witness.page.locator(".unread")).to_have_text("1")
    witness.action("chat").tap()
    expect(witness.action("chat")).not_to_be_focused()  # or a keyboard would hide the phrases
    expect(line).to_contain_text("<img src=x onerror=alert(1)> {{7*7}} WWW")
    inspect(witness.page)
    line.get_by_role("button").tap()
    assert_accessible(witness.page)
    witness.page.get_by_role("button", name="Abuse").press("Enter")
    expect(witness.page.locator("#toast")).to_contain_text("Staff will look at it")

    moderator.page.goto("/staff/")
    expect(moderator.page.locator("main")).to_contain_text("{{7*7}}")
    assert moderator.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(moderator.page)
    moderator.page.fill("[name=reason]", "Mind your words")
    moderator.page.tap("[name=verdict][value=mute]")

    expect(line).to_have_count(0)
    told = re.compile(r"You cannot chat until .+\d\d:\d\d.+Mind your words")
    expect(offender.page.locator(".chat .notice")).to_have_text(told)
    send(offender, "But why?")
    expect(offender.page.locator("#toast")).to_have_text(told)
    expect(offender.action("chat")).to_have_value("But why?")


def test_an_emoji_pops_up_at_its_seat_until_its_sender_is_muted(new_player, unhurried):
    player, other = new_player(site=unhurried, locale="en-GB"), unhurried.visitor()
    page = player.page
    player.open_table()
    with other.connect(player.path) as tab:
        tab.send("sit", seat=2)
        expect(player.seat(2)).to_contain_text(other.name)
        player.action("chat").click()
        page.get_by_role("button", name="Congratulations").press("Enter")
        tab.until(lambda: tab.heard == ["Tebrikler"], "the phrase, in Turkish")
        page.evaluate(NOTE_BUBBLES)
        tab.ask("emoji", emoji="☕")
        wait_for(lambda: page.evaluate("bubbles.has('☕')"), "the bubble")

        player.seat(2).locator(".who").press("Enter")
        page.get_by_role("button", name="Mute them").press("Enter")
        expect(page.locator('[data-chat-line="emoji"]')).to_have_count(0)
        expect(player.seat(2).get_by_role("img", name="Muted")).to_be_visible()
        player.seat(2).locator(".who").press("Enter")
        page.get_by_role("button", name="Unmute").press("Enter")
        expect(page.locator('[data-chat-line="emoji"]')).to_have_count(1)


def test_a_warning_is_read_at_the_table_and_a_player_is_reported_after_the_match(
    new_player, unhurried
):
    player = new_player(site=unhurried, locale="en-GB", has_touch=True)
    page, other, moderator = player.page, unhurried.visitor(), unhurried.visitor()
    unhurried.manage("moderator", moderator.name)
    with ExitStack() as stack:
        path, tabs = start_match([player.visitor, other], stack, mode="kozmaca")
        page.goto(path)
        warning = {"kind": "warn", "duration": "day", "reason": "Mind your words. " * 17}
        moderator.post(f"/staff/members/{player.name}/sanction/", **warning)
        expect(page.locator(".unread")).to_have_text("!")
        player.action("chat").tap()
        expect(player.action("read-warning")).to_be_in_viewport(ratio=1)
        chat, hand = (page.locator(part).first.bounding_box() for part in (".chat", ".hand"))
        assert chat["y"] + chat["height"] <= hand["y"]
        player.action("read-warning").tap()
        expect(page.locator(".chat .notice")).to_have_count(0)
        player.action("close").tap()

        wait_for(lambda: give_up(tabs), "the match to end", timeout=240, pause=0.3)
        player.expect_phase("finished")
        player.action("chat").tap()
        page.locator(".players").get_by_role("button", name=other.name).tap()
        page.get_by_role("button", name="Stalling").press("Enter")
        expect(page.locator("#toast")).to_contain_text("Staff will look at it")
    assert other.name in moderator.get("/staff/")


def test_staff_who_follow_a_table_are_told_when_they_no_longer_do(browser, unhurried):
    moderator = unhurried.visitor()
    unhurried.manage("moderator", moderator.name)
    with browser.new_context(base_url=moderator.url) as context:  # Its console will have errors.
        context.add_cookies(
            [{"name": "sessionid", "value": moderator.session, "url": moderator.url}]
        )
        page = context.new_page()
        page.goto(f"/staff{(path := moderator.open_table())}")
        context.set_offline(True)
        expect(page.locator("#offline")).to_be_visible()
        context.set_offline(False)
        expect(page.locator("#offline")).to_be_hidden()
        with moderator.connect(path) as tab:
            tab.send("say", text="Çaylar benden")
            expect(page.locator("#lines")).to_contain_text("Çaylar benden")
        moderator.post("/accounts/logout/")
        expect(page).to_have_url(re.compile("/accounts/login/"))
