"""Tables that the site seats itself, and the deals that they share."""

import random
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from game.engine.games import MODES
from game.engine.moves import parse_move
from game.engine.refusals import Reason
from game.matches.actions import bot_moves, play, shared_deals
from game.matches.models import Answer, Match
from game.profiles import download
from game.refusals import TableReason
from game.sockets import updates
from game.tables.actions import arranged, departure, lobby, rematch
from game.tables.models import BotLevel, Competition, Seat, Status, Table
from tests.support.tables import (
    connect,
    fresh,
    make_move,
    next_move,
    play_deal,
    refused,
    running_table,
    state_of,
)


def start(member, deals, mode="kozmaca", competition=Competition.DAILY, bot_level=BotLevel.MEDIUM):
    settings = {"mode": mode, "length": len(deals.secrets), "bot_level": bot_level}
    return arranged.start_table(
        {0: member}, competition=competition, competition_url="/", deals=deals, **settings
    )


def draw(mode="kozmaca"):
    return shared_deals.draw(MODES[mode], 1, timezone.now() + timedelta(hours=1))


def until_the_members_turn(table):
    connect(table)
    while (match := Match.objects.get(pk=table.match_id)).state.bots_to_move:
        bot_moves.move_at_once(match)


@pytest.fixture
def fickle_bots(monkeypatch):
    """Bots that would not answer a position twice in the same way."""
    rng = random.Random(0)
    monkeypatch.setattr(
        "game.bots.choose", lambda view, *_, **__: parse_move(rng.choice(view.legal))
    )


@pytest.mark.parametrize("mode", MODES)
def test_the_same_moves_get_the_same_answers(clock, members, fickle_bots, mode):
    deals = draw(mode)
    first, second = (start(member, deals, mode) for member in members[:2])
    play_deal(first)
    answers = Answer.objects.count()
    play_deal(second)
    assert state_of(first).match.deal.plays == state_of(second).match.deal.plays
    assert Answer.objects.count() == answers > 0


def test_a_sealed_bid_may_come_before_or_after_the_bots(clock, members, fickle_bots):
    deals = draw()
    early, late = (start(member, deals) for member in members[:2])
    play.submit(early.match_id, next_move_of(early, seat=0))
    play_deal(early)
    play_deal(late)
    assert state_of(early).match.deal.plays == state_of(late).match.deal.plays


def next_move_of(table, seat):
    command = next_move(table)
    return type(command)(seat, command.step, state_of(table).match.deal.legal_moves(seat)[0])


def test_the_experts_own_result_uses_and_leaves_the_stored_answers(clock, fickle_bots):
    deals, terms = draw(), Table(mode="kozmaca", length=1).terms
    assert shared_deals.expert_result(deals, terms) == shared_deals.expert_result(deals, terms)


def test_a_daily_match_has_no_clock_and_no_way_out(clock, members):
    table = start(members[0], draw())
    until_the_members_turn(table)
    clock.silent.add(members[0])
    before = state_of(table)
    clock.run(90)
    assert state_of(table) == before
    assert not Match.objects.running().exists()
    with refused(TableReason.PRACTICE_ONLY):
        bot_moves.request_hint(table.match_id, 0, before.step)
    play.submit(table.match_id, next_move(table))
    for way_out in ("leave", "surrender"):
        with refused(Reason.WRONG_PHASE):
            make_move(table, 0, way_out)


def test_a_daily_match_is_put_down_for_another_and_taken_up_again(clock, members):
    table = start(members[0], draw())
    before = state_of(table)
    lobby.practise(members[0], "ihaleli")
    assert state_of(table) == before
    assert arranged.take_up(members[0], table).status == Status.PLAYING
    assert Seat.objects.get(member=members[0]).table == table
    play_deal(table)
    with refused(TableReason.NO_REMATCH):
        rematch.accept(table.pk, members[0])


def test_a_forgotten_daily_match_frees_its_seat_and_can_still_be_finished(clock, members):
    table = start(members[0], draw())
    until_the_members_turn(table)
    Seat.objects.update(seen_at=timezone.now() - timedelta(minutes=16))
    clock.silent.add(members[0])
    clock.run(2)
    assert not Seat.objects.filter(member=members[0]).exists()
    play_deal(table)
    assert members[0].played.get().points is not None


def test_an_account_can_be_deleted_during_a_daily_match(clock, members):
    table = start(members[0], draw())
    departure.delete_account(members[0])
    assert not table.seats.of_members().exists()


@pytest.mark.parametrize("competition", [Competition.DAILY, Competition.TOURNAMENT])
def test_hidden_cards_open_to_a_days_finishers_and_then_to_all(clock, members, client, competition):
    deals = draw()
    finisher, busy, stranger = members[:3]
    table = start(finisher, deals, competition=competition)
    start(busy, deals, competition=competition)
    play_deal(table)
    match = fresh(table).match

    def pages_open_to(member):
        client.force_login(member)
        pages = [match.get_absolute_url() + page for page in ("", "record/", "replay/")]
        answers = [client.get(page) for page in pages]
        data = b"".join(download.document(member))
        return any(
            deals.secrets[0].encode() in each for each in [*(a.content for a in answers), data]
        )

    assert not pages_open_to(busy)
    assert not pages_open_to(stranger)
    assert not match.is_open_to(AnonymousUser())
    assert pages_open_to(finisher) == (competition == Competition.DAILY)
    snapshot = updates.snapshot(table.code)
    assert len(snapshot.frames_for(stranger.pk)) == 1
    assert deals.secrets[0] not in "".join(snapshot.frames_for(finisher.pk))
    shared_deals.reveal(deals)
    assert pages_open_to(stranger)


def test_nobody_joins_an_arranged_table(clock, members):
    table = start(members[0], draw(), competition=Competition.TOURNAMENT)
    with refused(TableReason.ALREADY_STARTED):
        lobby.join(table.pk, members[1])
    play_deal(table)
    with refused(TableReason.TABLE_FULL):
        lobby.join(table.pk, members[1])


def test_only_seats_that_cost_nothing_are_freed(clock, members):
    running_table(members[:2])
    lobby.practise(members[2], "ihaleli")
    arranged.free_seats(members)
    assert {seat.member for seat in Seat.objects.of_members()} == set(members[:2])
    with refused(TableReason.ALREADY_SEATED):
        start(members[0], draw())
