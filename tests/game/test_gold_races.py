"""Gold moved from several threads at once. On PostgreSQL they really overlap."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from django.db import connection, transaction

from accounts.models import Member
from game.matches.actions import play, settle
from game.matches.models import Match, Move
from game.tables.actions import departure, lobby, seating
from game.tables.models import Kind, Seat
from ledger import audit
from ledger.actions import escrow, wallets
from ledger.models import Account, RatingChange, Tally, Transfer, site_balance
from tests.support.gold import assert_books_balance, balance, balances, establish
from tests.support.tables import fresh, next_move, play_deal, running_table, waiting_table

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock", "audited")]


@pytest.fixture
def audited():
    yield
    assert_books_balance()


@pytest.fixture
def before_the_last_card(members):
    table = running_table(members, kind=Kind.PUBLIC, stake=100, length=1)
    while Move.objects.filter(text__startswith="play").count() < 51:
        play.submit(table.match_id, next_move(table))
    return table


def test_the_last_move_twice_at_once(race, members, before_the_last_card):
    table = before_the_last_card
    outcomes = race(*[partial(play.submit, table.match_id, next_move(table))] * 2)
    assert sorted(outcomes) == ["ok", "stale"]
    assert balances(members) == [2500 + p.gold for p in fresh(table).match.players_by_seat()]


def test_the_same_match_settled_twice_at_once(race, members, before_the_last_card, monkeypatch):
    table = before_the_last_card
    establish(members)
    with monkeypatch.context() as patch:
        patch.setattr(settle, "settle", lambda *_: None)
        play_deal(table)
    assert race(*[partial(settle.settle, fresh(table).match, table)] * 2) == ["ok", "ok"]
    assert balances(members) == [2500 + p.gold for p in fresh(table).match.players_by_seat()]
    assert RatingChange.objects.count() == 4
    assert set(Tally.objects.values_list("matches", flat=True)) == {1}


def test_the_last_move_against_a_cancellation(race, members, before_the_last_card):
    table = before_the_last_card
    move = partial(play.submit, table.match_id, next_move(table))
    outcomes = race(move, partial(settle.cancel, table.match_id))
    cause = Transfer.objects.get(name__startswith="release").cause
    assert (outcomes, cause) in [(["ok", "match_over"], "prize"), (["match_over", "ok"], "refund")]


def test_two_daily_claims_at_once(race, member):
    assert race(*[partial(wallets.claim_daily, member)] * 2) == ["ok", "ok"]
    assert balance(member) == 2700


def test_overlapping_wallets_settled_in_opposite_order(race, members):
    def matches(name, ids):
        for number in range(10):
            escrow.collect(f"{name}{number}", 100, ids, bots=0)
            escrow.pay_out(f"{name}{number}", dict(zip(ids, [285, 100, 0, 0], strict=True)))

    ids = [member.pk for member in members]
    assert race(partial(matches, "a", ids), partial(matches, "b", ids[::-1])) == ["ok", "ok"]
    assert balances(members) == [3350, 1500, 1500, 3350]


def test_a_deletion_against_the_last_move(race, members, before_the_last_card):
    table = before_the_last_card
    last = next_move(table)
    leaver = members[(last.seat + 1) % 4]
    outcomes = race(
        partial(play.submit, table.match_id, last), partial(departure.delete_account, leaver)
    )
    assert (outcomes, Member.objects.count()) == (["ok", "ok"], 3)
    assert Account.objects.get(name=f"wallet:{leaver.pk}").balance == 0
    assert RatingChange.objects.count() == 3


def test_a_deletion_against_the_start(race, members):
    table = waiting_table(members[:2], stake=100)
    started, deleted = race(
        partial(seating.start, table.pk, members[0], table.version),
        partial(departure.delete_account, members[1]),
    )
    assert (started, deleted, Match.objects.count()) in [
        ("ok", "ok", 1),
        ("table_changed", "ok", 0),
    ]


def test_a_deletion_against_sitting_down(race, members):
    table = waiting_table(members[:1], stake=100)
    sat, deleted = race(
        partial(lobby.join, table.pk, members[1]), partial(departure.delete_account, members[1])
    )
    assert (sat in ("ok", "logged_out"), deleted, Seat.objects.count()) == (True, "ok", 1)


@pytest.mark.postgresql
def test_matches_that_end_at_once_do_not_wait_for_each_other(new_member):
    winners = {code: new_member() for code in ("first", "second")}
    for code, member in winners.items():
        escrow.collect(code, 100, [member.pk], bots=3)

    def pay_second():
        with closing(connection):
            escrow.pay_out("second", {winners["second"].pk: 285})

    with ThreadPoolExecutor(1) as other, transaction.atomic():
        escrow.pay_out("first", {winners["first"].pk: 285})
        other.submit(pay_second).result(timeout=12)  # while the first still holds its locks
    assert site_balance() == -2 * (2500 + 185)
    assert list(audit.faults()) == []
