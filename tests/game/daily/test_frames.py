"""What the sockets of a daily match's tables say, to their members and to others."""

import re
from contextlib import ExitStack

import pytest

from tests.support.timing import SHORT_PAUSES, patient

CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


def next_turn(tab, after):
    def step():
        view = tab.view
        return view and view["deal"]["legal"] and view["step"] not in after and view["step"]

    return tab.until(step, "a turn")


@pytest.mark.embedded
def test_no_frame_shows_a_secret_or_anothers_cards_and_two_tabs_play_one_match(start_site):
    site = start_site(time_scale=1, **patient(**SHORT_PAUSES))
    finisher, beginner, outsider = (site.visitor() for _ in range(3))
    day = site.call("tests.support.daily.played_on_site", finisher.name)
    path = beginner.post("/play/daily/", mode="ihaleli", day=day["day"])
    with ExitStack() as stack:
        tab, other_tab = (stack.enter_context(beginner.connect(path)) for _ in range(2))
        onlookers = [
            stack.enter_context(visitor.connect(table))
            for visitor, table in (
                (beginner, day["table"]),
                (outsider, day["table"]),
                (outsider, path),
            )
        ]
        # The finisher's moves, whose answers are stored, from each tab in turn
        steps = []
        for each, move in zip([tab, other_tab] * 2, day["moves"], strict=False):
            steps.append(next_turn(each, after=steps))
            each.move(move)
        next_turn(other_tab, after=steps)
        played = {card for _, card in other_tab.view["deal"]["plays"]}

    own, others = (
        "\n".join(each) for each in (other_tab.received, [f for t in onlookers for f in t.received])
    )
    assert set(CARD.findall(own)) == {*day["hand"], *played}
    assert CARD.findall(others) == []
    assert [each.lines for each in onlookers] == [{}] * 3
    assert [secret for secret in day["secrets"] if secret in own + others] == []
