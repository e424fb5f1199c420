"""`benchmark farming`, at a size for every day. Seeds fix the cards and the expert's answers."""

from random import Random

import pytest

from game.tables.models import Kind
from ledger.relations import DAILY_GOLD_FROM_BOTS, MOST_LIFT
from tests.bench.farming import GAMES, cheats, honest, ratings
from tests.bench.farming.tables import Tables
from tests.support.gold import assert_books_balance

# The same queries meet PostgreSQL in tests/game/farming and tests/ledger.
pytestmark = [pytest.mark.embedded, pytest.mark.usefixtures("clock")]


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("ihaleli", "fresh_accounts"),
        ("ihaleli-partners", "underplaying"),
        ("ihaleli-partners", "strangers_partner"),
        ("gommeli", "leaving"),
        ("kozmaca", "passive"),
        ("kozmaca", "private_table"),
        ("kozmaca-partners", "bots_partner"),
    ],
)
def test_a_ring_is_reported_once_by_its_fifth_match(expert_ready, mode, kind):
    figures = cheats.play_ring(Tables(mode, Random(0), length=3), cheats.CHEATS[kind])
    assert (figures["reports"], figures.get("losses_left")) == (1, 0)
    assert_books_balance()


def test_beginners_who_keep_losing_to_a_friend_are_inspected_and_not_reported(expert_ready):
    tables = Tables("ihaleli", Random(0), length=3)
    honest.play_as_friends(tables, honest.CIRCLES[0], Kind.PUBLIC, matches=5)
    figures = honest.figures()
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
    assert errors["after"] <= 1.05 * errors["before"]

    rings = ratings.rings(site, members, matches=6, mixing_rounds=0)
    assert rings.pop("regulars_and_a_bot")["board_gold_each"] <= DAILY_GOLD_FROM_BOTS
    assert rings["fresh_accounts"]["lift_before"] > MOST_LIFT
    for gains in rings.values():
        assert gains["lift_after"] <= MOST_LIFT
        assert (gains["matches_counted"], gains["board_gold"]) == (0, 0)
