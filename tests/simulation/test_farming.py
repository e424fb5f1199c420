"""`benchmark farming`, at a size for every day. Seeds fix the cards and the expert's answers."""

from random import Random

import pytest

from batak_site.bench.farming import GAMES, detection, ratings
from ledger.company import DAILY_GOLD_FROM_BOTS, MOST_LIFT
from tests.support.gold import assert_books_balance

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("ihaleli", "underplaying"),
        ("ihaleli", "fresh_accounts"),
        ("ihaleli-partners", "strangers_partner"),
        ("ihaleli-partners", "bots_partner"),
        ("gommeli", "passive"),
        ("kozmaca", "leaving"),
        ("kozmaca", "private_table"),
    ],
)
def test_a_ring_is_reported_once_by_its_fifth_match(expert_ready, mode, kind):
    figures = detection.cheat(detection.Site(mode, Random(0), length=3), kind)
    assert (figures["reports"], figures["losses_left"]) == (1, 0)
    assert_books_balance()


def test_beginners_who_keep_losing_to_a_friend_are_inspected_and_not_reported(expert_ready):
    site = detection.Site("ihaleli", Random(0), length=3)
    figures = detection.honest(site, strangers=0, circles=detection.CIRCLES[:1])
    assert figures["seats_inspected"]["tried"] > 0
    assert figures["reported"] == 0


@pytest.mark.parametrize("mode", GAMES[1:3])
def test_honest_ratings_are_as_true_as_without_limits_and_rings_gain_little(mode):
    site = ratings.Site(mode, Random(0))
    members = site.sign_up(24)
    for _ in range(12):
        for lineup in site.tables(members):
            site.play(lineup)
    errors = site.errors(members)
    assert errors["after"] < 1.1 * errors["before"]

    rings = ratings.rings(site, members, matches=6, mixing_rounds=0)
    assert rings.pop("regulars_and_a_bot")["board_gold_each"] <= DAILY_GOLD_FROM_BOTS
    for gains in rings.values():
        assert gains["lift_after"] <= min(MOST_LIFT, gains["lift_before"])
        assert (gains["matches_counted"], gains["board_gold"]) == (0, 0)
