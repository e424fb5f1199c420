from datetime import timedelta

import pytest
from django.utils import timezone

from game.chat import actions as chat
from game.engine.games import MODES
from game.engine.live.commands import DealNow
from game.matches.actions import play
from game.matches.models import Match
from game.sockets.updates import snapshot
from game.tables.actions import lobby, matchmaking, seating
from game.tables.models import Kind, Seat, Status, Table
from tests.support.gold import balance
from tests.support.tables import (
    fresh,
    make_move,
    play_deal,
    refused,
    running_table,
    sitters,
    state_of,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("clock")

PUBLIC = {"kind": Kind.PUBLIC}


@pytest.mark.parametrize("mode", MODES)
def test_without_gold_quick_play_starts_within_ten_seconds(members, clock, mode):
    table = lobby.quick_play(members[0], mode)
    clock.run(4)
    assert lobby.quick_play(members[1], mode) == table
    assert fresh(table).status == Status.WAITING
    clock.run(4)
    assert fresh(table).status == Status.PLAYING
    assert sitters(table) == members[:2] + ["bot"] * (MODES[mode].seats - 2)


def starts_in(table):
    return snapshot(table.code).table.view.starts_in


@pytest.mark.parametrize("stake", [100, 250])
def test_for_gold_bots_come_after_the_stated_wait(members, clock, stake):
    table = lobby.quick_play(members[0], "ihaleli", stake)
    assert starts_in(table) == 15_000
    clock.run(14)
    assert (starts_in(table), balance(members[0])) == (1000, 2500)
    clock.run(2)
    assert (sitters(table), balance(members[0])) == ([members[0], *["bot"] * 3], 2500 - stake)


def test_above_that_a_table_waits_for_people(members, clock):
    table = lobby.quick_play(members[0], "ihaleli", 500)
    seating.wait_longer(table.pk, members[0])
    clock.run(70)
    assert (fresh(table).status, starts_in(table)) == (Status.WAITING, None)


def test_bots_are_put_off_only_for_as_long_as_everybody_would_wait(members, clock):
    table = lobby.quick_play(members[0], "ihaleli", 100)
    seating.wait_longer(table.pk, members[0])
    clock.run(20)
    assert starts_in(table) == 40_000
    lobby.quick_play(members[1], "ihaleli", 100)
    view = snapshot(table.code).table.view
    assert (view.starts_in, [s.would_wait for s in view.seats[:2]]) == (15_000, [True, False])
    with refused("no_seat"):
        seating.wait_longer(table.pk, members[2])
    seating.wait_longer(table.pk, members[1])
    assert starts_in(table) == 40_000
    clock.run(40)
    assert fresh(table).status == Status.PLAYING


def test_one_who_puts_the_phone_away_keeps_seat_and_gold_and_gets_a_new_countdown(members, clock):
    table = lobby.quick_play(members[0], "ihaleli", 100)
    clock.silent.add(members[0])
    clock.run(90)
    assert (sitters(table)[0], starts_in(table), balance(members[0])) == (members[0], None, 2500)
    clock.silent.clear()
    clock.run(2)
    assert starts_in(table) == 15_000


def test_bots_for_gold_do_not_wait_for_one_who_has_gone_silent(members, clock):
    table, _ = (lobby.quick_play(member, "ihaleli", 100) for member in members[:2])
    clock.silent.add(members[0])
    clock.run(16)
    assert sitters(table) == ["bot", members[1], "bot", "bot"]
    assert list(map(balance, members[:2])) == [2500, 2400]


@pytest.mark.parametrize("stake", [0, 100])
def test_a_table_opened_by_hand_waits_for_its_host_or_to_be_filled(
    members, new_member, clock, stake
):
    hosted = waiting_table(members[:1], stake=stake, length=5, **PUBLIC)
    other = waiting_table(members[1:2], stake=stake, length=5, **PUBLIC)
    strangers = lobby.quick_play(new_member(), "ihaleli", stake)
    clock.run(40)
    assert [fresh(t).status for t in (hosted, other, strangers)] == ["waiting"] * 2 + ["playing"]
    for friend in members[2:]:
        lobby.join(hosted.pk, friend)
    assert lobby.quick_play(new_member(), "ihaleli", stake) == hosted
    assert fresh(hosted).status == Status.PLAYING


@pytest.mark.parametrize("mode", ["ihaleli-partners", "kozmaca-partners"])
def test_the_first_friend_sits_opposite_the_host(members, mode):
    table = waiting_table(members[:1], mode=mode)
    lobby.join(table.pk, members[0], 1)
    for friend in members[1:3]:
        lobby.join(table.pk, friend)
    assert sitters(table) == [members[2], members[0], None, members[1]]


def test_a_table_for_friends_is_private_unless_chosen_otherwise_each_time(client, member):
    assert client.get("/tables/new/").context["form"]["kind"].value() == Kind.PRIVATE
    client.post("/tables/new/", {"mode": "gommeli", "length": 3, "kind": Kind.PUBLIC})
    form = client.get("/tables/new/").context["form"]
    assert (form["mode"].value(), form["kind"].value()) == ("gommeli", Kind.PRIVATE)


def test_a_second_tap_leads_to_the_same_table(members):
    assert lobby.quick_play(members[0], "gommeli") == lobby.quick_play(members[0], "gommeli")


def test_a_newcomer_gets_a_bots_seat_and_hand_and_the_record_keeps_the_bot(members):
    table = running_table(members[:1], length=3, **PUBLIC)
    assert lobby.quick_play(members[1], "ihaleli") == table
    lobby.join(table.pk, members[2], 3)
    assert sitters(table) == [members[0], members[1], "bot", members[2]]
    state = state_of(table)
    assert [player.control for player in state.players] == ["member", "member", "bot", "member"]
    assert state.began_as_bots == (1, 2, 3)
    _, frame = snapshot(table.code).frames_for(members[1].pk)
    assert all(f'"{card}"' in frame for card in state.match.deal.hands[1])


def test_nobody_holds_two_seats_in_one_match(members):
    table = running_table(members[:2], **PUBLIC)
    with refused("already_started"):
        lobby.join(table.pk, members[1], 2)
    make_move(table, 1, "leave")
    with refused("already_played"):
        lobby.join(table.pk, members[1])
    with refused("seat_taken"):
        lobby.join(table.pk, members[2], 1)  # That bot did not begin the match.
    assert lobby.quick_play(members[1], "ihaleli") != table
    assert sitters(table) == [members[0], None, "bot", "bot"]


@pytest.mark.parametrize("choices", [{}, {"kind": Kind.PRACTICE}, PUBLIC | {"stake": 100}])
def test_other_tables_keep_their_bots(members, choices):
    table = running_table(members[:1], **choices)
    with refused("already_started"):
        lobby.join(table.pk, members[1])
    assert lobby.quick_play(members[1], "ihaleli", table.stake) != table


def test_quick_play_passes_over_a_last_deal(members):
    table = running_table(members[:1], length=2, **PUBLIC)
    play_deal(table)
    play.submit(table.match_id, DealNow())
    assert lobby.quick_play(members[1], "ihaleli") != table


@pytest.mark.parametrize(
    ("make", "size", "stake"), [(waiting_table, 3, 100), (running_table, 1, 0)]
)
def test_a_blocked_member_gets_no_seat_at_the_blockers_table(members, make, size, stake):
    table = make(members[:size], stake=stake, **PUBLIC)
    chat.set_block(members[0], members[3].username, "block")
    with refused("unwelcome"):
        lobby.join(table.pk, members[3])
    assert lobby.quick_play(members[3], "ihaleli", stake) != table
    assert balance(members[0]) == 2500


def test_half_empty_tables_merge_with_partners_kept_and_the_link_leads_on(members, clock):
    settings = PUBLIC | {"mode": "kozmaca-partners", "stake": 100, "quick": True}
    older, newer = waiting_table(members[:2], **settings), waiting_table(members[2:], **settings)
    lobby.join(older.pk, members[1], 2)
    lobby.join(newer.pk, members[3], 2)
    clock.run(2)
    assert sitters(older) == [members[0], members[2], members[1], members[3]]
    assert (fresh(older).status, fresh(newer).status) == (Status.PLAYING, Status.CLOSED)
    assert snapshot(newer.code).table.view.moved_to == older.get_absolute_url()


@pytest.mark.parametrize("obstacle", ["rules", "private", "block", "barred", "away", "bot"])
def test_tables_that_stay_apart(members, obstacle):
    quick = PUBLIC | {"quick": True}
    first = waiting_table(members[:2], **quick)
    settings = {"rules": {"options": {"break_trumps": False}}, "private": {"kind": Kind.PRIVATE}}
    second = waiting_table(members[2:3], **quick | settings.get(obstacle, {}))
    if obstacle == "block":
        chat.set_block(members[2], members[1].username, "block")
    elif obstacle == "barred":
        first.barred.add(members[2])
    elif obstacle == "away":
        Seat.objects.filter(member=members[2]).update(seen_at=timezone.now() - timedelta(minutes=1))
    elif obstacle == "bot":
        seating.add_bot(second.pk, members[2], 1)
    matchmaking.bring_together()
    assert (sitters(first), sitters(second)[0]) == ([*members[:2], None, None], members[2])


def practising_for_gold(member):
    return lobby.go_solo(lobby.quick_play(member, "gommeli", 500), member)


def has_alert(solo):
    return snapshot(solo.code).table.view.call_ends_in is not None


def test_those_who_practise_are_called_and_staked_only_once_seated(members, clock):
    solos = [practising_for_gold(member) for member in members[:2]]
    clock.run(2)
    assert not any(map(has_alert, solos))
    table = lobby.quick_play(members[2], "gommeli", 500)
    clock.run(2)
    assert all(map(has_alert, solos))
    lobby.quick_play(members[0], "gommeli", 500)
    assert list(map(balance, members[:3])) == [2500] * 3
    lobby.quick_play(members[1], "gommeli", 500)
    assert (fresh(table).status, list(map(balance, members[:3]))) == (Status.PLAYING, [2000] * 3)


def test_nobody_counts_on_one_who_is_away_or_lets_a_call_pass(members, clock):
    solos = [practising_for_gold(member) for member in members[:2]]
    clock.silent.add(members[0])
    clock.run(12)
    lobby.quick_play(members[2], "gommeli", 500)
    clock.run(2)
    assert (fresh(solos[1]).awaited_stake, has_alert(solos[1])) == (500, False)
    clock.silent.clear()
    clock.run(2)
    assert has_alert(solos[1])
    clock.run(30)
    assert (fresh(solos[1]).awaited_stake, has_alert(solos[1])) == (None, False)
    assert not Match.objects.filter(table__in=Table.objects.filter(stake=500)).exists()
