"""A player who is not looking, or whose network is dead, is told what goes on."""

import re

import pytest
from playwright.sync_api import expect

from game.engine import games
from game.engine.live.commands import Tick
from game.engine.live.transitions import apply
from tests.browser.scenes import SIZES, Theatre, after, dealt, in_phase, with_cards_played
from tests.support.servers import wait_for

# A browser without a screen has neither notifications nor a wake lock, so these take notes.
PHONE = """
window.locks = 0;
window.refusals = 0;
navigator.wakeLock.request = async () => {
    if (window.wantsATap && window.event?.type !== "pointerup")
        throw (refusals++, new Error("NotAllowedError"));
    return (locks++, {release: () => locks--});
};
window.notified = [];
Object.defineProperty(Notification, "permission", {value: "granted"});
const topics = ["turn", "table"];
Object.defineProperty(navigator.serviceWorker, "ready", {value: {
    showNotification: async (title) => notified.push(title),
    getNotifications: async () => [],
}});
window.turnOn = () => {
    const {member} = document.getElementById("push").dataset;
    localStorage["batak.push"] = JSON.stringify({member, topics});
};
window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
};"""
REFUSAL = {"type": "refused", "request": "hint", "reason": "stale"}
UNDER_THE_TOAST = """async () => {
    await new Promise(requestAnimationFrame);
    const toast = document.querySelector("#toast").getBoundingClientRect();
    const kept = '.bar :is(a, button), [data-move], [data-place="top"] .name, .clock, '
        + '#prompt, .trick .card';
    return [...document.querySelectorAll(kept)].filter((element) => {
        const box = element.getBoundingClientRect();
        const across = Math.min(box.right, toast.right) - Math.max(box.left, toast.left);
        return across > 6 && Math.min(box.bottom, toast.bottom) - Math.max(box.top, toast.top) > 6;
    }).map((element) => element.className);
}"""
RECONNECT = """async () => {
    const old = receive;
    dispatchEvent(new Event("offline"));
    while (receive === old) await new Promise(requestAnimationFrame);
    await new Promise((opened) => setTimeout(opened));
    sent.length = 0;
}"""
ON_LEAD = in_phase(dealt(games.KozMaca()), "play")
[LEADER] = ON_LEAD.to_move


@pytest.fixture
def theatre(new_player, unhurried):
    player = new_player(site=unhurried, locale="en-GB")
    player.page.add_init_script(PHONE)
    return Theatre(player)


def test_a_hidden_page_calls_its_player_and_a_shown_one_stays_awake(theatre):
    page, follower = theatre.page, (LEADER + 1) % 4

    def until(expression, value):
        wait_for(lambda: page.evaluate(expression) == value, f"{expression} to be {value}")

    theatre.player.action("menu").press("Enter")
    expect(page.locator('[data-key="vibration"]')).to_have_count(0)  # This is a computer.
    page.evaluate("turnOn()")
    theatre.show(ON_LEAD, follower)
    until("locks", 1)

    page.evaluate("hide(true)")
    theatre.show(ON_LEAD, follower)
    expect(page).to_have_title(re.compile("^● The match is starting"))
    theatre.go_on(with_cards_played(ON_LEAD, 1), follower)
    expect(page).to_have_title(re.compile("^● Your turn"))
    until("[locks, notified]", [0, ["The match is starting", "Your turn"]])
    page.evaluate("hide(false)")
    until("locks", 1)


def test_a_wake_lock_that_was_refused_is_asked_for_again_at_a_tap(theatre):
    page = theatre.page
    page.evaluate("() => { window.wantsATap = true; hide(true); hide(false); }")
    wait_for(lambda: page.evaluate("refusals"), "the refusal")
    assert page.evaluate("locks") == 0
    page.click(".game-name")
    wait_for(lambda: page.evaluate("locks") == 1, "the lock")


def test_a_toast_makes_way_for_the_cards_and_the_turn_that_come_after_it(theatre):
    page, last = theatre.page, (LEADER + 3) % 4
    for width, height in ((360, 640), (390, 664), (390, 844), (1366, 650)):
        page.set_viewport_size({"width": width, "height": height})
        theatre.show(ON_LEAD, last)
        theatre.receive(REFUSAL | {"message": "Your time ran out, so the clock played for you."})
        page.evaluate("document.querySelector('#toast').dataset.news = 'note'")
        for count in range(4):
            theatre.go_on(with_cards_played(ON_LEAD, count), last)
            assert page.evaluate(UNDER_THE_TOAST) == [], (width, height, count)


def test_nothing_over_the_table_hides_the_turn_or_loses_the_focus(theatre):
    page, player = theatre.page, theatre.player
    theatre.show(ON_LEAD, LEADER)
    expect(player.root).to_have_class(re.compile("own-turn"))
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        theatre.receive(REFUSAL | {"message": "You must follow the suit that was led."})
        assert page.evaluate(UNDER_THE_TOAST) == [], (width, height)

    for action, cover in (("notes", ".notes"), ("menu", ".menu"), ("leave", "dialog")):
        player.action(action).press("Enter")
        expect(page.locator(f"{cover} .turn-sign")).to_have_text(re.compile(r"Your turn · \d+"))
        expect(page.locator(f"{cover} .turn-sign")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(player.action("menu")).to_be_focused()

    theatre.go_on(apply(ON_LEAD, Tick(), ON_LEAD.due_at).state, LEADER)
    expect(page.locator("#toast")).to_have_text("Your time ran out, so the clock played for you.")
    expect(player.root).not_to_have_class(re.compile("own-turn"))

    # The dialog outlasts the result whose button opened it.
    over = after(ON_LEAD, "surrender")
    theatre.go_on(over, LEADER)
    page.press('.result [data-action="fairness"]', "Enter")
    theatre.go_on(in_phase(over, "bid"), LEADER)
    page.keyboard.press("Escape")
    expect(page.locator(".hand")).to_be_focused()


def test_what_a_dead_network_swallows_is_sent_again_or_shown_as_lost(theatre):
    page, player, toast = theatre.page, theatre.player, theatre.page.locator("#toast")
    room, match = theatre.frames(ON_LEAD, LEADER)
    theatre.receive(room, match)

    first, *_, last = ON_LEAD.deal_view(LEADER).legal
    page.press(f'[data-move="{last}"]', "Enter")
    page.evaluate(RECONNECT)
    theatre.receive(room, match)
    assert [sent["move"] for sent in theatre.sent()] == [last]
    theatre.go_on(after(ON_LEAD, first), LEADER)
    expect(toast).to_have_text(re.compile(r"Your move \(.+\) did not arrive in time"))

    player.action("chat").fill("Selam")
    player.action("chat").press("Enter")
    page.evaluate(RECONNECT)
    expect(toast).to_contain_text("your message may not have been sent")
    expect(player.action("chat")).to_have_value("Selam")
    theatre.receive(room, match)

    player.action("leave").press("Enter")
    page.press('[data-move="leave"]', "Enter")
    page.evaluate(RECONNECT)
    expect(toast).to_contain_text("You will leave as soon as it is back")
    theatre.receive(room, match)
    assert [sent["move"] for sent in theatre.sent()] == ["leave"]
    theatre.receive(room | {"seat": None})
    expect(page).to_have_url("/")
