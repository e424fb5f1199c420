from itertools import pairwise

import pytest

from ledger.skill import BOT, NEWCOMER, Skill, rate


def changes(skills, places):
    after = rate([[skill] for skill in skills], places)
    return [new.mu - old.mu for [new], old in zip(after, skills, strict=True)]


def test_among_equals_each_place_is_worth_more_than_the_next():
    first, second, third, last = changes([NEWCOMER] * 4, [1, 2, 3, 4])
    assert first > second > 0 > third > last
    assert first == pytest.approx(-last)


def test_a_tie_is_worth_the_mean_of_its_places():
    apart = changes([NEWCOMER] * 4, [1, 2, 3, 4])
    shared = (apart[0] + apart[1]) / 2
    assert changes([NEWCOMER] * 4, [3, 1, 4, 1]) == pytest.approx(
        [apart[2], shared, apart[3], shared]
    )
    assert changes([NEWCOMER] * 4, [1] * 4) == [0] * 4


def test_a_tie_lifts_the_weaker_player_and_lowers_the_stronger():
    weaker, stronger = changes([Skill(1400, 60), Skill(1700, 60)], [1, 1])
    assert weaker > 0 > stronger


def test_a_strong_partner_makes_a_win_worth_less():
    def gain(partner):
        return rate([[NEWCOMER, partner], [NEWCOMER, NEWCOMER]], [1, 2])[0][0].mu - NEWCOMER.mu

    assert 0 < gain(Skill(1900, 150)) < gain(NEWCOMER)


@pytest.mark.parametrize(("teams", "size", "gain"), [(4, 1, 23), (3, 1, 18), (2, 2, 11)])
def test_what_a_regular_gains_by_beating_equals(teams, size, gain):
    regular = NEWCOMER
    for _ in range(300):
        after = rate([[regular] * size] * teams, range(teams))[0][0]
        regular = regular._replace(sigma=after.sigma)
    assert round(after.mu - regular.mu) == gain


def test_beating_bots_is_worth_less_and_less():
    skill, gains = NEWCOMER, []
    for _ in range(200):
        [after], *_ = rate([[skill], [BOT], [BOT], [BOT]], [1, 2, 3, 4])
        gains.append(after.mu - skill.mu)
        skill = after
    assert all(later < earlier for earlier, later in pairwise(gains))
    assert gains[0] > 90
    assert gains[-1] < 3
