"""A beginner's way from the home page to a first match, on a small phone."""

import pytest
from playwright.sync_api import expect

from game.lessons.catalogue import CHAPTERS
from tests.browser.accessibility import assert_accessible

RIGHT = {
    "trick": ["play AH", "play KH"],
    "follow-suit": ["play 5C", "play 2D"],
    "raise": ["play KD", "play QH"],
    "ruff": ["play 2S", "play JS"],
    "break-trumps": ["play 2D", "play 9S", "play AS"],
    "count-a-hand": ["bid 7", "pass"],
    "choose-trumps": ["trump H"],
}
NO_PAUSES = """{
    const later = setTimeout;
    window.setTimeout = (job, delay, ...rest) => later(job, delay < 2000 ? 0 : 2 ** 30, ...rest);
}"""
FAULTS = """() => {
    const words = document.querySelector(".teacher").getBoundingClientRect();
    const hidden = [...document.querySelectorAll(".card, .seat, .button")].filter((each) => {
        const box = each.getBoundingClientRect();
        return box.top < words.bottom || box.bottom > innerHeight;
    });
    const small = [...document.querySelectorAll("#table *")].filter((each) =>
        [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
        && each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 14);
    return [...hidden, ...small].map((each) => each.outerHTML);
}"""


@pytest.fixture
def learner(new_player, unhurried):
    learner = new_player(member=False, site=unhurried)
    learner.page.add_init_script(NO_PAUSES)
    return learner


def reach(learner, phase):
    expect(learner.root).to_have_attribute("data-lesson", phase)
    assert learner.page.evaluate(FAULTS) == []


def choose(learner, move):
    learner.page.press(f'[data-move="{move}"]', "Enter")


def test_a_beginner_goes_from_the_home_page_through_the_first_steps_to_a_match(learner):
    learner.page.goto("/")
    expect(learner.action("learn")).to_be_in_viewport()
    learner.action("learn").click()
    for lesson in CHAPTERS[0].lessons:
        expect(learner.page.locator("h1")).to_have_text(lesson.title.tr)
        *earlier, last = RIGHT[lesson.name]
        for move in earlier:
            reach(learner, "asking")
            choose(learner, move)
            reach(learner, "right")
            learner.action("ask").press("Enter")
        reach(learner, "asking")
        choose(learner, last)
        reach(learner, "finished")
        learner.page.press(".ways-on .primary", "Enter")
    expect(learner.page.locator(".hand .card")).to_have_count(13)
    assert learner.path.startswith("/tables/")
    learner.page.goto("/learn/")
    expect(learner.page.locator(".done")).to_have_count(len(RIGHT))


def test_an_illegal_card_is_refused_and_a_wrong_one_is_played_out_and_taken_back(learner):
    page = learner.page
    page.goto("/learn/play-low/")
    reach(learner, "asking")
    dealt = learner.hand
    choose(learner, "play 2H")
    expect(page.locator(".objection")).to_be_visible()
    choose(learner, "play KD")
    reach(learner, "wrong")
    expect(page.locator(".trick .winning")).to_have_attribute("data-key", "QD")
    assert_accessible(page)
    learner.action("ask").press("Enter")
    reach(learner, "asking")
    assert learner.hand == dealt

    page.route("**/learn/play-low/", lambda route: route.fulfill(body="the hotel's login"), times=1)
    choose(learner, "play 3D")
    expect(page.locator(".objection")).to_contain_text("Bağlantı")
    assert learner.hand == dealt
    choose(learner, "play 3D")
    reach(learner, "finished")


def test_a_wrong_burial_is_taken_back_whole(learner):
    learner.page.goto("/learn/bury/")
    for fourth, phase in ("AS", "wrong"), ("5D", "finished"):
        reach(learner, "asking")
        for card in "2D", "3D", "4D", fourth:
            choose(learner, f"bury {card}")
        choose(learner, "bury")
        reach(learner, phase)
        if phase == "wrong":
            learner.action("ask").press("Enter")
