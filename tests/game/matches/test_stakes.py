"""Gold and ratings, from sitting down to the end of the match."""

import itertools

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.engine import standings
from game.engine.games import MODES
from game.engine.live.commands import AddSalt
from game.engine.records.referee import judge
from game.engine.standings import minutes_to_wait
from game.matches import models
from game.matches.actions import play, settle
from game.matches.clocks import sweep
from game.matches.models import Match, Move
from game.matches.sql import read_match
from game.tables.actions import lobby, rematch, seating
from game.tables.models import Kind, Status, Table
from ledger.actions import results
from ledger.models import Rating, Tally, site_balance
from tests.support.gold import (
    assert_books_balance,
    balances,
    establish,
    finish,
    played_match,
    ratings,
    set_balance,
)
from tests.support.tables import (
    finished_table,
    fresh,
    make_move,
    play_deal,
    refused,
    running_table,
    sitters,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("clock")

RATED = {"kind": Kind.PUBLIC, "stake": 100}


def test_stakes_go_at_the_start_and_the_referees_prizes_come_at_the_end(members):
    table = waiting_table(members[:3], stake=250, length=1)
    assert balances(members) == [2500] * 4
    seating.start(table.pk, members[0], table.version)
    assert balances(members) == [2250, 2250, 2250, 2500]
    assert_books_balance()
    for seat in range(3):
        play.submit(fresh(table).match_id, AddSalt(seat, "0" * 32))
    play_deal(fresh(table))
    prizes = judge(fresh(table).match.result.record).prizes
    assert balances(members[:3]) == [2250 + prize for prize in prizes[:3]]
    assert_books_balance()


@pytest.mark.parametrize(
    ("result", "won"),
    [
        ({"points": (10, 40, 30, 20)}, [-100, 185, 0, -100]),
        ({"points": (40, 40, 30, 20)}, [92, 92, -100, -100]),
        ({"points": (40, 30, 30, 30)}, [185, -67, -67, -67]),
        ({"points": (30, 30, 30, 30)}, [-4] * 4),
        ({"left": [0]}, [-100, 185, 0, -100]),
        ({"mode": "kozmaca", "surrendered_by": 0}, [-100, 185, 0, -100]),
        ({"mode": "kozmaca-partners"}, [92, -100, 92, -100]),
        ({"mode": "kozmaca-partners", "left": [0]}, [-100, -100, 92, -100]),
        ({"mode": "kozmaca-partners", "surrendered_by": 0}, [-100, 92, -100, 92]),
    ],
)
def test_what_each_member_wins(members, result, won):
    match = played_match(establish(members), **result)
    assert [balance - 2500 for balance in balances(members)] == won
    assert [player.gold for player in match.players_by_seat()] == won
    assert [Tally.objects.get(member=m, period="ever").gold for m in members] == won


def test_no_pattern_of_ties_and_forfeits_pays_more_than_was_put_up():
    forfeit_sets = [set(c) for n in range(5) for c in itertools.combinations(range(4), n)]
    for totals, forfeits in itertools.product(itertools.product(range(4), repeat=4), forfeit_sets):
        for placed_last, stake in itertools.product((forfeits, ()), standings.STAKES):
            prizes = standings.prizes(
                MODES["ihaleli"], standings.places(totals, placed_last), stake, forfeits
            )
            assert min(prizes) >= 0
            assert sum(prizes) <= 3.85 * stake


@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_any_result_with_any_bots_conserves_gold(new_member, data):
    mode, stake = data.draw(st.sampled_from(list(MODES))), data.draw(st.sampled_from([100, 250]))
    game = MODES[mode]
    members = [new_member() for _ in range(data.draw(st.integers(1, game.seats)))]
    seats = st.sampled_from(range(len(members)))
    site_before = site_balance()
    match = played_match(
        members,
        points=data.draw(st.tuples(*[st.sampled_from([-50, 0, 30, 60])] * game.seats)),
        left=data.draw(st.sets(seats)),
        surrendered_by=data.draw(st.none() | seats) if game.allows_surrender else None,
        mode=mode,
        stake=stake,
    )
    prizes = standings.standings(match.state.match).prizes[: len(members)]
    assert balances(members) == [2500 - stake + prize for prize in prizes]
    assert site_balance() - site_before == stake * len(members) - sum(prizes)
    assert_books_balance()


def test_if_settling_fails_the_last_move_is_not_made(members, monkeypatch):
    table = running_table(establish(members), length=1, **RATED)
    with monkeypatch.context() as patch:
        patch.setattr(results, "_add_to_tallies", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            play_deal(table)
    assert (balances(members), Rating.objects.count()) == ([2400] * 4, 0)
    assert Move.objects.filter(text__startswith="play").count() == 51
    play_deal(table)
    assert Rating.objects.count() == 4


@pytest.mark.parametrize("unrated", [{"kind": Kind.PRIVATE}, {"stake": 0}])
def test_only_public_matches_for_gold_are_rated(members, unrated):
    played_match(members, **unrated)
    assert not Rating.objects.exists()
    assert not Tally.objects.exists()


def test_each_game_has_its_own_rating(members):
    played_match(establish(members))
    played_match(members, mode="kozmaca", points=(10, 10, 40, 40))
    played_match(members, mode="kozmaca-partners")
    assert ratings(members) == [1582, 1527, 1473, 1418]
    assert ratings(members, "kozmaca") == [1445, 1445, 1555, 1555]
    assert ratings(members, "kozmaca-partners") == [1524, 1476, 1524, 1476]


def test_a_partner_who_leaves_is_rated_as_a_loser_alone(members):
    played_match(establish(members), mode="kozmaca-partners", left=[0])
    assert ratings(members, "kozmaca-partners") == [1476, 1476, 1524, 1476]
    assert [Tally.objects.get(member=m, period="ever").wins for m in members] == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("mode", "left", "surrendered_by"),
    [
        ("ihaleli", [0, 1, 2], None),
        ("kozmaca-partners", [0, 2], None),
        ("kozmaca-partners", [1], 0),
    ],
)
def test_those_who_forfeit_from_the_lead_gain_nothing(members, mode, left, surrendered_by):
    match = played_match(members, mode=mode, left=left, surrendered_by=surrendered_by)
    forfeited = [player.member for player in match.players.filter(forfeited=True)]
    assert members[0] in forfeited
    assert max(ratings(forfeited, mode)) < 1500
    assert not Tally.objects.filter(member__in=forfeited, wins__gt=0).exists()


def test_bots_count_as_1600_and_get_no_rating(members):
    played_match(members[:1], points=(10,) * 4)
    [rating] = Rating.objects.all()
    assert rating.value > 1500


def test_a_member_who_cannot_pay_is_told_before_sitting_down(members):
    table = waiting_table(members[:1], stake=1000)
    set_balance(members[1], 999)
    for attempt in (
        lambda: lobby.join(table.pk, members[1]),
        lambda: lobby.quick_play(members[1], "ihaleli", 1000),
        lambda: lobby.open_table(members[1], Table(stake=1000)),
    ):
        with refused("cannot_pay"):
            attempt()
    set_balance(members[1], 1000)
    assert sitters(lobby.join(table.pk, members[1]))[1] == members[1]
    assert Table.objects.count() == 1


def test_and_at_a_rematch(members):
    table = finished_table(members, stake=1000)
    set_balance(members[0], 999)
    with refused("cannot_pay"):
        rematch.accept(table.pk, members[0])
    assert fresh(table).rematch_until is None
    for member in members:
        set_balance(member, 1000)
        rematch.accept(table.pk, member)
    assert balances(members) == [0] * 4


def test_a_member_who_lost_the_gold_after_sitting_down_loses_only_the_seat(members):
    table = waiting_table(members[:3], **RATED)
    set_balance(members[1], 0)
    lobby.join(table.pk, members[3])
    assert (fresh(table).status, sitters(table)[1]) == (Status.WAITING, None)
    assert balances(members) == [2500, 0, 2500, 2500]
    assert not Match.objects.exists()


def test_bots_play_for_no_more_than_250(members):
    table = waiting_table(members[:3], stake=500)
    with refused("no_bots"):
        seating.add_bot(table.pk, members[0], 3)
    with refused("no_bots"):
        seating.start(table.pk, members[0], table.version)


def test_quick_play_keeps_stakes_apart(members):
    tables = [
        lobby.quick_play(m, "ihaleli", s) for m, s in zip(members, [0, 100, 250, 100], strict=True)
    ]
    assert len(set(tables)) == 3
    assert tables[1] == tables[3]


def test_a_cancelled_match_returns_every_stake_and_stays_still(members, clock, caplog):
    table = running_table(members[:3], **RATED)
    make_move(table, 2, "leave")
    site_before, version = site_balance(), fresh(table).match.version
    settle.cancel(table.match_id)
    assert (balances(members), site_balance()) == ([2500] * 4, site_before + 100)
    assert (fresh(table).status, sitters(table)) == (Status.CLOSED, [None] * 4)

    with refused("match_over"):
        make_move(table, 0, "leave")
    with refused("match_over"):
        settle.cancel(table.match_id)
    clock.run(70)
    sweep.catch_up(read_match(table.match_id))
    assert (fresh(table).match.version, caplog.text) == (version + 1, "")
    assert not Rating.objects.exists()
    assert_books_balance()


def test_a_finished_match_cannot_be_cancelled(members):
    with refused("match_over"):
        settle.cancel(played_match(members).pk)


def test_each_quit_after_the_first_trebles_the_wait():
    assert list(map(minutes_to_wait, range(10))) == [0, 0, 5, 15, 45, 135, 405, 1215, 1440, 1440]


def test_the_wait_runs_from_the_leaving_and_bars_only_rated_tables(member, new_member, clock):
    def quit_a_match(**settings):
        make_move(running_table([member, new_member()], **settings), 0, "leave")
        return models.minutes_to_wait(member)

    assert [quit_a_match(**RATED), quit_a_match(stake=100), quit_a_match(**RATED)] == [0, 0, 5]
    clock.jump(299)
    with refused("must_wait"):
        lobby.quick_play(member, "ihaleli", 100)
    assert quit_a_match(kind=Kind.PUBLIC) == 1
    clock.jump(1)
    assert quit_a_match(**RATED) == 15
    clock.jump(7 * 24 * 60 * 60)
    assert quit_a_match(**RATED) == 0


def test_a_surrender_counts_against_its_maker_and_not_their_partner(members):
    played_match(members, mode="kozmaca-partners", surrendered_by=0)
    table = running_table(members, mode="kozmaca-partners", length=1, **RATED)
    finish(table, (0, 0, 0, 0), surrendered_by=0)
    with refused("must_wait"):
        rematch.accept(table.pk, members[0])
    rematch.accept(table.pk, members[2])
    assert fresh(table).rematch_until is not None
