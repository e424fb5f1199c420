import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import SiteSettings
from game.engine.games import MODES
from game.engine.live.commands import BotMove, ConnectionLost, MemberMove, Tick
from game.engine.live.transitions import Outcome, apply
from game.engine.moves import parse_move
from game.matches.actions import play, settle
from game.matches.models import Match, Player
from game.moderation.actions import verdicts
from game.refusals import TableReason
from game.sockets.broadcast import get_broadcast
from game.tables.actions import departure, lobby
from game.tables.models import Seat, Status, Table
from game.tournaments.actions import entrants, organising, rounds
from game.tournaments.actions.lifecycle import TournamentReason as Why
from game.tournaments.models import Round, RoundTable
from tests.support.tables import refused, running_table, waiting_table
from tests.support.tournaments import (
    board_of,
    new_tournament,
    play_out,
    play_round,
    running_matches,
    started_tournament,
)


@pytest.fixture
def organiser(new_member, clock):
    return new_member()


@pytest.fixture
def players(new_member):
    return [new_member() for _ in range(6)]


def missed(tournament):
    return {line.name: line.standing.missed for line in board_of(tournament).lines}


@pytest.mark.parametrize("mode", MODES)
def test_an_evening_adds_up_its_matches(organiser, players, mode):
    tournament = started_tournament(organiser, players, mode=mode)
    play_round(tournament)
    rounds.start(tournament.pk, organiser)
    assert Table.objects.filter(status=Status.CLOSED).count() == 2
    assert set(tournament.seats_in_play().values_list("member", flat=True)) == {
        player.pk for player in players
    }
    play_round(tournament)

    totals = Counter()
    for played in Player.objects.all():
        totals[played.member] += played.points
    board = board_of(tournament)
    assert board.tournament.finished_at
    assert {entrant.member: entrant.points for entrant in board.playing} == dict(totals)
    assert [line.standing.points for line in board.lines] == sorted(totals.values(), reverse=True)
    assert board.lines[0].entrants[0].place == 1
    with refused(Why.ENDED):
        rounds.start(tournament.pk, organiser)


def test_tables_have_the_house_rules_and_expert_bots(organiser, players):
    options = {"strict": True, "lowest_bid": 1}
    started_tournament(organiser, players, mode="kozmaca", options=options, speed="fast")
    settings = {(t.game.strict, t.speed, t.bot_level, t.rated) for t in Table.objects.all()}
    assert settings == {(True, "fast", "expert", False)}


def test_a_round_needs_its_organiser_and_enough_players(organiser, players):
    tournament = new_tournament(organiser, players[:2], same_cards=True)
    with refused(Why.NOT_ORGANISER):
        rounds.start(tournament.pk, players[0])
    with refused(Why.TOO_FEW_PLAYERS):
        rounds.start(tournament.pk, organiser)
    for player in players[2:4]:
        entrants.join(tournament.pk, player)
    with refused(Why.ONE_TABLE):
        rounds.start(tournament.pk, organiser)
    assert not Table.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_taps_on_start_make_one_round(organiser, players, race):
    tournament = new_tournament(organiser, players)

    def tap():
        rounds.start(tournament.pk, organiser)

    assert sorted(race(tap, tap)) == ["ok", Why.ROUND_UNDER_WAY]
    assert (Round.objects.count(), Match.objects.count()) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_the_last_card_ends_the_round_by_itself(organiser, players):
    tournament = started_tournament(organiser, players, same_cards=True)
    for match in running_matches(tournament):
        assert Round.objects.get().deals.is_hidden
        play_out(match)
    assert not Round.objects.get().deals.is_hidden
    assert not players[0].notices.exists()


def test_a_stale_page_starts_no_later_round(organiser, players):
    tournament = started_tournament(organiser, players)
    play_round(tournament)
    with refused(Why.ROUND_UNDER_WAY):
        rounds.start(tournament.pk, organiser, number=1)


def test_a_score_that_was_never_copied_is_made_up_for_and_counts_once(organiser, players):
    """Within a test's transaction nothing commits, as if the process had died at that point."""
    tournament = started_tournament(organiser, players)
    for match in running_matches(tournament):
        play_out(match)
    assert board_of(tournament).under_way
    for _ in range(3):
        rounds.see_to_all()
    board = board_of(tournament)
    assert board.under_way is None
    assert {line.name: line.standing.points for line in board.lines} == {
        played.name: played.points for played in Player.objects.all()
    }


@pytest.mark.parametrize("same_cards", [False, True])
def test_standings_follow_each_deal_unless_the_cards_are_the_same(organiser, players, same_cards):
    tournament = started_tournament(organiser, players, deal_count=3, same_cards=same_cards)
    play_out(running_matches(tournament)[0], moves=65)
    rounds.see_to_all()
    assert len(RoundTable.objects.get(number=1).score.points) == 1
    assert any(line.standing.points for line in board_of(tournament).lines) != same_cards


def test_the_draw_that_players_are_shown_is_the_one_that_is_played(organiser, players):
    tournament = started_tournament(organiser, players, mode="ihaleli-partners")
    rounds.see_to_all()
    shown = board_of(tournament).tournament.draw
    play_round(tournament)
    rounds.start(tournament.pk, organiser)
    second = RoundTable.objects.filter(round__number=2).order_by("number")
    assert [table.seats for table in second] == shown


def test_a_round_starts_by_itself_after_the_break(organiser, players, clock):
    tournament = started_tournament(organiser, players, break_minutes=1, round_count=3)
    play_round(tournament)
    for seconds, begun in ((58, 1), (2, 2)):
        clock.run(seconds)
        rounds.see_to_all()
        assert Round.objects.count() == begun
    play_round(tournament)
    organising.hold(tournament.pk, organiser)
    clock.run(62)
    rounds.see_to_all()
    assert Round.objects.count() == 2


def test_a_break_after_which_too_few_are_left_waits_for_the_organiser(organiser, players, clock):
    tournament = started_tournament(organiser, players[:3], break_minutes=1)
    play_round(tournament)
    entrants.withdraw(tournament.pk, players[0])
    clock.run(60)
    rounds.see_to_all()
    assert (Round.objects.count(), board_of(tournament).tournament.next_round_at) == (1, None)


def test_a_round_waits_for_the_operators_pause_and_costs_no_seat(organiser, players, clock, caplog):
    tournament = started_tournament(organiser, players, break_minutes=1)
    play_round(tournament)
    solo = lobby.practise(players[0], "ihaleli")
    SiteSettings.objects.update_or_create(pk=1, defaults={"paused_at": timezone.now()})
    with refused(TableReason.PAUSED):
        rounds.start(tournament.pk, organiser)
    clock.jump(60)
    rounds.see_to_all()
    assert (Seat.objects.get(member=players[0]).table, caplog.records) == (solo, [])
    SiteSettings.objects.update(paused_at=None)
    clock.run(2)
    rounds.see_to_all()
    assert Round.objects.count() == 2


def test_a_bot_plays_at_once_for_one_who_is_banned(organiser, players, moderator):
    tournament = new_tournament(organiser, players)
    verdicts.sanction(moderator, players[0], "ban", "Test", None)
    rounds.start(tournament.pk, organiser)
    assert {seat.member for seat in tournament.seats_in_play()} == set(players[1:])


def test_a_latecomer_and_a_leaver_have_each_missed_a_round(organiser, players):
    late, leaver, *others = players
    tournament = started_tournament(organiser, [leaver, *others])
    entrants.join(tournament.pk, late)
    departure.vacate_seat(leaver)
    play_round(tournament)
    rounds.start(tournament.pk, organiser)
    play_round(tournament)
    assert missed(tournament) == {p.username: int(p in (late, leaver)) for p in players}
    last_two = {line.name for line in board_of(tournament).lines[-2:]}
    assert last_two == {late.username, leaver.username}


def test_one_who_never_came_has_missed_even_a_round_of_one_deal(organiser, players):
    tournament = started_tournament(organiser, players[:4])
    (match,) = running_matches(tournament)
    state, moves = apply(match.state, Tick(), match.state.due_at).state, []
    state = apply(state, ConnectionLost(0, since=state.clock_starts), state.clock_starts).state
    while not state.finished:
        command = Tick()
        if state.bots_to_move:
            seat = state.bots_to_move[0]
            command = BotMove(seat, state.step, parse_move(state.deal_view(seat).legal[0]))
        outcome = apply(state, command, state.due_at)
        state = outcome.state
        moves += outcome.moves
    play.commit(match, Outcome(state, tuple(moves)), timezone.now())
    rounds.keep_score(tournament.pk)
    assert match.result.standings.forfeits == ()
    assert set(missed(tournament).values()) == {1}


def test_idle_seats_are_given_up_and_a_bot_plays_for_one_in_another_match(organiser, players):
    busy, practising, waiting = players[:3]
    elsewhere = running_table([busy])
    lobby.practise(practising, "ihaleli")
    waiting_table([waiting])
    tournament = started_tournament(organiser, players)
    assert Seat.objects.get(member=busy).table == elsewhere
    assert tournament.seats_in_play().count() == 5
    play_round(tournament)
    assert missed(tournament) == {player.username: int(player == busy) for player in players}


def test_a_match_that_staff_cancel_holds_up_no_round(organiser, players):
    tournament = started_tournament(organiser, players, same_cards=True)
    settle.cancel(running_matches(tournament)[0].pk)
    play_round(tournament)
    assert board_of(tournament).under_way is None
    assert set(missed(tournament).values()) == {0}


@pytest.mark.parametrize(("after_this_round", "counted"), [(True, 2), (False, 1)])
def test_ending_early_counts_the_rounds_so_far(organiser, players, after_this_round, counted):
    tournament = started_tournament(organiser, players, round_count=5, same_cards=True)
    play_round(tournament)
    rounds.start(tournament.pk, organiser)
    organising.end(tournament.pk, organiser, after_this_round=after_this_round)
    assert Round.objects.get(number=2).deals.is_hidden
    play_round(tournament)
    board = board_of(tournament)
    assert board.tournament.finished_at
    assert len(board.counted) == counted
    assert [line.entrants[0].points for line in board.lines] == [
        line.standing.points for line in board.lines
    ]
    assert not Round.objects.get(number=2).deals.is_hidden


@pytest.mark.parametrize("same_cards", [True, False])
def test_a_round_opens_any_number_of_tables_with_the_same_inserts(
    organiser, new_member, same_cards
):
    def inserts(tables):
        players = [new_member() for _ in range(4 * tables)]
        tournament = new_tournament(organiser, players, same_cards=same_cards)
        with CaptureQueriesContext(connection) as queries:
            rounds.start(tournament.pk, organiser)
        assert len(running_matches(tournament)) == tables
        return Counter(re.findall(r'INSERT INTO "game_(?!notice)(\w+)"', str(queries[:])))

    few = inserts(2)
    assert few["table"] == 1
    assert inserts(6) == few


def test_players_hear_of_their_seats_before_their_last_tables_close(
    organiser, players, monkeypatch, django_capture_on_commit_callbacks
):
    tournament, told = started_tournament(organiser, players), []
    play_round(tournament)
    monkeypatch.setattr(get_broadcast(), "publish", told.extend)
    with django_capture_on_commit_callbacks(execute=True):
        rounds.start(tournament.pk, organiser)
    kinds = [event["type"] for _, event in told if event["type"] != "member.alerted"]
    assert kinds == ["member.seated"] * len(players) + ["table.update"] * 2


@pytest.mark.parametrize("declarer", ["stalls", "has left"])
def test_an_open_hands_cards_make_its_holder_absent_only_if_they_were_theirs_to_play(
    organiser, players, declarer
):
    """After a bid of 13 the partner has had no turn, and here makes no move at all."""
    tournament = started_tournament(organiser, players[:4], mode="ihaleli-partners")
    (match,) = running_matches(tournament)
    state = apply(match.state, Tick(), match.state.due_at).state
    (bidder,), moves = state.to_move, []
    partner, script = (bidder + 2) % 4, ["bid 13", *(["leave"] if declarer == "has left" else [])]
    while not state.finished:
        chooser = state.to_choose[0]
        move = parse_move(script.pop(0) if script else state.deal_view(chooser).legal[0])
        if chooser in state.bots_to_move:
            command = BotMove(chooser, state.step, move)
        elif chooser == partner or (chooser == bidder and state.open_seat is not None):
            command = Tick()
        else:
            command = MemberMove(chooser, state.step, move)
        outcome = apply(state, command, state.due_at if command == Tick() else state.clock_starts)
        state = outcome.state
        moves += outcome.moves
    play.commit(match, Outcome(state, tuple(moves)), timezone.now())
    rounds.keep_score(tournament.pk)
    absent = {*RoundTable.objects.get().score.missed}
    assert absent == (set() if declarer == "stalls" else {bidder, partner})
