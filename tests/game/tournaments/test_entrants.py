import pytest

from accounts.actions import guests
from game.chat import actions as chat
from game.chat.models import ChatLine
from game.matches.models import Player
from game.moderation.actions import verdicts
from game.refusals import TableReason
from game.tables.actions import departure
from game.tables.models import Seat
from game.tournaments.actions import entrants, organising, rounds
from game.tournaments.actions.lifecycle import TournamentReason as Why
from game.tournaments.models import MOST_OPEN, Entrant, Tournament
from tests.support.tables import refused
from tests.support.tournaments import (
    board_of,
    finished_tournament,
    new_tournament,
    play_round,
    started_tournament,
)

IN_FIXED_PAIRS = {"mode": "kozmaca-partners", "fixed_pairs": True}


@pytest.fixture
def organiser(new_member, clock):
    return new_member()


def key(member):
    return Entrant.objects.get(member=member).pk


def teams(tournament):
    return {frozenset(e.member for e in team) for team in board_of(tournament).teams.values()}


def test_a_member_has_a_limited_number_open(organiser):
    first, *_ = (new_tournament(organiser) for _ in range(MOST_OPEN))
    with refused(Why.TOO_MANY_OPEN):
        new_tournament(organiser)
    organising.end(first.pk, organiser)
    new_tournament(organiser)


def test_joining_twice_takes_one_place_and_the_places_run_out(organiser, members):
    tournament = new_tournament(organiser, [*members[:3], members[0]], places=3)
    with refused(Why.FULL):
        entrants.join(tournament.pk, members[3])
    entrants.withdraw(tournament.pk, members[0])
    entrants.join(tournament.pk, members[3])
    assert teams(tournament) == {frozenset([member]) for member in members[1:]}


def test_nobody_joins_in_the_last_round_or_past_the_organisers_block(organiser, members):
    tournament = new_tournament(organiser, members[:3], round_count=1)
    chat.set_block(organiser, members[3].username, "block")
    with refused(Why.UNWELCOME):
        entrants.join(tournament.pk, members[3])
    rounds.start(tournament.pk, organiser)
    with refused(Why.NO_ROUNDS_LEFT):
        entrants.join(tournament.pk, organiser)


def test_one_who_is_removed_loses_their_seat_and_stays_out_until_taken_back(organiser, members):
    tournament = started_tournament(organiser, members)
    with refused(Why.NOT_ORGANISER):
        entrants.remove(tournament.pk, members[1], key(members[0]))
    entrants.remove(tournament.pk, organiser, key(members[0]))
    assert not Seat.objects.filter(member=members[0]).exists()
    with refused(Why.UNWELCOME):
        entrants.join(tournament.pk, members[0])
    entrants.take_back(tournament.pk, organiser, key(members[0]))
    assert len(board_of(tournament).playing) == 4


def test_a_substitute_takes_over_the_points(organiser, members):
    substitute, going, *_ = members
    tournament = started_tournament(organiser, members[1:])
    play_round(tournament)
    entrants.join(tournament.pk, substitute)
    with refused(Why.HAS_PLAYED):
        entrants.replace(tournament.pk, organiser, key(substitute), key(going))
    entrants.replace(tournament.pk, organiser, key(going), key(substitute))
    rounds.start(tournament.pk, organiser)
    play_round(tournament)
    standing = {line.name: line.standing for line in board_of(tournament).lines}
    assert going.username not in standing
    assert standing[substitute.username].missed == 0
    assert standing[substitute.username].by_round == [
        Player.objects.get(member=member).points for member in (going, substitute)
    ]


def test_fixed_pairs_are_chosen_or_given_and_stay(organiser, members, new_member):
    (a, b, c, d), odd, late = members, new_member(), new_member()
    tournament = new_tournament(organiser, [*members, odd], **IN_FIXED_PAIRS)
    with refused(Why.NOT_ORGANISER):
        entrants.pair_up(tournament.pk, d, key(a), key(b))
    entrants.pair_up(tournament.pk, a, key(a), key(b))
    with refused(Why.CANNOT_PAIR):
        entrants.pair_up(tournament.pk, c, key(c), key(a))
    entrants.part(tournament.pk, b, key(b))
    entrants.pair_up(tournament.pk, organiser, key(a), key(c))
    rounds.start(tournament.pk, organiser)
    with refused(Why.CANNOT_PAIR):
        entrants.part(tournament.pk, a, key(a))
    play_round(tournament)
    entrants.join(tournament.pk, late)
    rounds.start(tournament.pk, organiser)

    pairs = [(a, c), (b, d), (odd, late)]
    assert teams(tournament) == set(map(frozenset, pairs))
    for pair in pairs:
        one, other = (Seat.objects.get(member=member) for member in pair)
        assert (one.table, abs(one.position - other.position)) == (other.table, 2)


def test_a_bot_plays_for_a_partner_who_has_gone_and_the_pair_misses_the_round(organiser, members):
    tournament = started_tournament(organiser, members, **IN_FIXED_PAIRS)
    play_round(tournament)
    entrants.withdraw(tournament.pk, members[0])
    rounds.start(tournament.pk, organiser)
    play_round(tournament)
    lines = board_of(tournament).lines
    assert [(line.entrants[0].member, line.standing.missed) for line in lines] == [
        (members[2], 0),
        (members[0], 1),
    ]


def test_settings_change_until_the_first_round(organiser, members):
    tournament = new_tournament(organiser, members, **IN_FIXED_PAIRS)
    entrants.pair_up(tournament.pk, organiser, key(members[0]), key(members[1]))
    draft = Tournament(name="Yeni", mode="gommeli", round_count=1, deal_count=1, places=3)
    with refused(Why.MORE_HAVE_JOINED):
        organising.change_settings(tournament.pk, organiser, draft)
    draft.places = 4
    organising.change_settings(tournament.pk, organiser, draft)
    assert len(teams(tournament)) == 4
    rounds.start(tournament.pk, organiser)
    with refused(Why.BEGUN):
        organising.change_settings(tournament.pk, organiser, draft)


def test_an_evening_is_handed_to_a_member_who_has_joined(organiser, members):
    guest = guests.create()
    tournament = new_tournament(organiser, [members[0], guest])
    new_tournament(organiser, [members[1]])
    for unfit in (guest, members[1]):
        with refused(Why.CANNOT_TAKE_OVER):
            organising.hand_over(tournament.pk, organiser, key(unfit))
    organising.hand_over(tournament.pk, organiser, key(members[0]))
    with refused(Why.NOT_ORGANISER):
        organising.end(tournament.pk, organiser)
    organising.end(tournament.pk, members[0])


def test_a_line_reaches_every_table_under_the_rules_of_chat(organiser, members, moderator):
    tournament = started_tournament(organiser, members, mode="gommeli")
    organising.tell_all(tournament.pk, organiser, " Çaylar  geldi, siktir ")
    said = ChatLine.objects.filter(member=organiser)
    assert len({line.table_id for line in said}) == 2
    assert {line.text for line in said} == {board_of(tournament).tournament.notice}
    assert said[0].text == "Çaylar geldi, ******"
    verdicts.sanction(moderator, organiser, "mute", "Kibar ol", None)
    with refused(TableReason.MUTED):
        organising.tell_all(tournament.pk, organiser, "Çay")


def test_a_deleted_organiser_leaves_no_words_and_the_evening_goes_on(organiser, members):
    tournament = started_tournament(organiser, [organiser, guests.create(), *members])
    organising.tell_all(tournament.pk, organiser, "Çay")
    unattended = new_tournament(organiser)
    departure.delete_account(organiser)
    play_round(tournament)
    rounds.start(tournament.pk, members[0])
    board = board_of(tournament)
    assert (board.tournament.name, board.tournament.notice) == ("", "")
    assert [line.name for line in board.lines].count("Eski üye") == 1
    assert board_of(unattended).tournament.finished_at


def test_a_deleted_player_keeps_their_place_without_a_name(organiser, members):
    tournament = finished_tournament(organiser, members)
    before = [line.standing for line in board_of(tournament).lines]
    departure.delete_account(members[0])
    assert [line.standing for line in board_of(tournament).lines] == before
