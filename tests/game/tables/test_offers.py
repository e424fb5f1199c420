import pytest

from accounts.actions import guests
from accounts.actions.members import hide_online
from accounts.models import Member
from game.chat import actions as chat
from game.matches.actions import bot_moves, play
from game.matches.models import Match, Player
from game.tables.actions import lobby, offers, rematch, seating
from game.tables.company import offers_at, usual_game
from game.tables.models import Kind, Seat, Status
from ledger.models import Account
from tests.support.gold import balance
from tests.support.tables import (
    finished_table,
    fresh,
    make_move,
    next_move,
    refused,
    running_table,
    sitters,
    state_of,
    waiting_table,
)
from tests.support.watching import offered_at

pytestmark = pytest.mark.usefixtures("clock")

PUBLIC = {"kind": Kind.PUBLIC}
QUICK = PUBLIC | {"quick": True}


def offered(member):
    seat = Seat.objects.get(member=member)
    return [each.table for each in offers_at(seat.table, seat.member)]


def test_two_who_wait_for_different_games_are_offered_to_each_other(members, browser_of):
    free = lobby.quick_play(members[0], "ihaleli")
    for_gold = lobby.quick_play(members[1], "gommeli", 100)
    assert (offered(members[0]), offered(members[1])) == ([for_gold], [free])
    browser = browser_of(members[0])
    [offer] = offered_at(free, members[0])["offers"]
    assert (offer["who"], offer["terms"]) == ("Waiting: Oyuncu1", "Gömmeli · 100 gold, rated")
    for _ in range(2):  # a double tap
        assert browser.post(offer["url"]).url == for_gold.get_absolute_url()
    assert (sitters(for_gold), fresh(free).status) == ([members[1], members[0], None], "closed")
    assert offered_at(free, members[0]) is None


def test_one_who_hides_is_offered_without_a_name(members):
    own = lobby.quick_play(members[0], "ihaleli")
    lobby.quick_play(members[1], "gommeli", 500)
    hide_online(members[1], True)
    [offer] = offered_at(own, members[0])["offers"]
    assert offer["who"] == "Waiting: A player"
    assert offer["terms"].endswith("starts when full")


@pytest.mark.parametrize(
    ("obstacle", "reason"),
    [
        ("block", "unwelcome"),
        ("gold", "cannot_pay"),
        ("guest", "guest_no_gold"),
        ("gone", "nobody_there"),
        ("private", "nobody_there"),
    ],
)
def test_what_is_not_offered_is_refused_and_the_old_seat_is_kept(members, obstacle, reason):
    member = guests.create() if obstacle == "guest" else members[0]
    own = lobby.quick_play(member, "ihaleli")
    other = waiting_table(members[1:2], stake=100, **{} if obstacle == "private" else QUICK)
    if obstacle == "block":
        chat.set_block(members[1], member.username, "block")
    elif obstacle == "gold":
        Account.objects.filter(member=member).update(balance=99)
    elif obstacle == "gone":
        seating.stand_up(other.pk, members[1])
    assert offered(member) == []
    with refused(reason):
        offers.take(other.pk, member)
    assert sitters(own)[0] == member


def test_neither_the_absent_nor_a_match_that_one_has_left_are_offered(members, clock):
    make_move(running_table(members[:2], **PUBLIC), 1, "leave")
    lobby.quick_play(members[2], "gommeli", 500)
    clock.silent.add(members[2])
    clock.run(12)
    lobby.quick_play(members[1], "kozmaca")
    assert offered(members[1]) == []


def test_the_account_remembers_the_game_that_was_asked_for_and_not_an_offer(members):
    assert usual_game(members[0]) == ("ihaleli", 0)
    lobby.quick_play(members[0], "gommeli", 1000)
    offers.take(lobby.quick_play(members[1], "kozmaca").pk, members[0])
    member = Member.objects.get(pk=members[0].pk)
    assert usual_game(member) == ("gommeli", 1000)
    member.wallet.balance = 300
    assert usual_game(member) == ("gommeli", 250)


def test_the_smaller_company_goes_to_the_larger(members):
    pair = waiting_table(members[:2], **QUICK)
    alone = lobby.quick_play(members[2], "gommeli")
    assert (offered(members[0]), offered(members[2])) == ([], [pair])
    assert offers.take(alone.pk, members[0]) == pair


def test_going_over_does_not_make_the_wait_longer(members, clock):
    lobby.quick_play(members[0], "ihaleli", 100)
    clock.run(12)
    later = lobby.quick_play(members[1], "gommeli", 250)
    offers.take(later.pk, members[0])
    clock.run(4)
    assert (fresh(later).status, balance(members[0])) == (Status.PLAYING, 2250)


def test_one_who_comes_over_for_gold_has_time_to_put_the_bots_off_too(members, clock):
    table = lobby.quick_play(members[0], "ihaleli", 100)
    seating.wait_longer(table.pk, members[0])
    lobby.quick_play(members[1], "gommeli")
    clock.run(4)
    offers.take(table.pk, members[1])
    clock.run(10)
    assert fresh(table).status == Status.WAITING
    clock.run(3)
    assert fresh(table).status == Status.PLAYING


def test_a_host_who_takes_an_offer_for_the_same_game_brings_the_table_along(members):
    first, second = waiting_table(members[:2], **PUBLIC), waiting_table(members[2:], **PUBLIC)
    assert offers.take(first.pk, members[2]) == first
    assert (sitters(first), fresh(second).moved_to) == (members, first)


def test_an_offer_outlasts_the_bots_coming_until_the_first_card(members):
    dropped, begun = (running_table([member], **QUICK) for member in members[:2])
    while not state_of(begun).match.deal.plays:
        if state_of(begun).bots_to_move:
            bot_moves.move_at_once(Match.objects.get(table=begun))
        else:
            play.submit(begun.match_id, next_move(begun))
    assert (offered(members[0]), offered(members[1])) == ([begun], [])
    with refused("already_started"):
        offers.take(dropped.pk, members[1])
    offers.take(begun.pk, members[0])
    assert sitters(begun)[:2] == [members[1], members[0]]
    assert Match.objects.get(table=dropped).cancelled_at
    assert not Player.objects.filter(quit_at__isnull=False).exists()


@pytest.mark.parametrize(("size", "stake"), [(1, 100), (2, 0)])
def test_no_match_for_gold_or_with_company_is_dropped_for_an_offer(members, size, stake):
    running_table(members[:size], stake=stake, **QUICK)
    other = waiting_table(members[2:], mode="gommeli", **QUICK)
    assert offered(members[0]) == []
    with refused("already_started"):
        offers.take(other.pk, members[0])


def test_one_who_practises_while_waiting_is_still_offered_people(members):
    lobby.go_solo(lobby.quick_play(members[0], "ihaleli", 500), members[0])
    other = lobby.quick_play(members[1], "gommeli")
    assert offered(members[0]) == [other]
    assert offers.take(other.pk, members[0]) == other


def test_they_are_still_offered_people_when_their_solo_match_is_over(members):
    solo = finished_table(members[:1], kind=Kind.PRACTICE, awaited_stake=500)
    other = lobby.quick_play(members[1], "gommeli")
    assert (fresh(solo).status, offered(members[0])) == (Status.FINISHED, [other])
    [offer] = offered_at(solo, members[0])["offers"]
    assert offer["who"] == "Waiting: Oyuncu1"


def test_playing_again_alone_goes_by_way_of_the_offers_if_there_are_any(members, clock):
    lonely = finished_table(members[:1], **QUICK)
    rematch.accept(lonely.pk, members[0])
    assert fresh(lonely).status == Status.PLAYING
    table = finished_table(members[1:2], mode="gommeli", **QUICK)
    rematch.accept(table.pk, members[1])
    assert (fresh(table).status, offered(members[1])) == (Status.WAITING, [lonely])
    clock.run(6)
    assert sitters(table) == [members[1], "bot", "bot"]
