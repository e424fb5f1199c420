"""Each kind of call, as a push service receives it, and what outranks it."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.actions import members as accounts
from accounts.models import Member
from game.challenges.actions import ChallengePlayed
from game.chat import actions as chat
from game.friends import actions as friends
from game.inbox import actions as inbox
from game.inbox.notices import kinds
from game.matches.actions import play
from game.matches.clocks import presence
from game.moderation.actions import reports
from game.push import actions
from game.push.models import Topic
from game.tables.actions import lobby, matchmaking, seating
from game.tables.models import Kind, Seat, Table
from game.tournaments.actions import entrants
from game.tournaments.models import Tournament
from game.tournaments.tasks import run_tournaments
from tests.support.tables import connect, fresh, next_move, running_table, state_of, waiting_table
from tests.support.tournaments import new_tournament, started_tournament
from tests.support.watching import offered_at

HOUR = 60 * 60


def tap(device):
    message = device.pushes[-1].message
    return device.browser.post(message["answer"], {"ticket": message["ticket"]}).json()["url"]


def play_challenge(challenger, taker, number=0):
    played = ChallengePlayed(theirs=number, yours=20)
    inbox.notify(challenger, played, about=str(number), url="/challenges/", sender=taker)


def fall_asleep(clock, member, seconds=11):
    clock.jump(seconds)
    presence.mark_seen(Seat.objects.exclude(member=member))


def test_every_notice_that_is_a_call_names_a_topic():
    assert {kind.call_topic for kind in kinds().values()} <= {"", *Topic.values}


def test_an_invitation_reaches_each_device_once_and_a_tap_takes_the_seat(pair, subscribe, send):
    host, friend = pair
    phone, tablet, own = subscribe(friend), subscribe(friend), subscribe(host)
    table = friends.invite(host, friend)
    send()
    send()
    assert phone.titles == tablet.titles == ["Oyuncu0 invites you to a table: İhaleli."]
    assert own.pushes == []
    [push] = phone.pushes
    assert (push.headers["TTL"], push.headers["Urgency"]) == ("600", "high")
    assert push.key == phone.browser.get("/push/key/").json()["key"]
    assert push.claims["sub"] == "mailto:batak@localhost"
    assert tap(phone) == push.message["url"] == table.get_absolute_url()
    assert table.seats.filter(member=friend).exists()


def test_a_call_is_in_its_readers_language(pair, subscribe, send):
    phone = subscribe(pair[1])
    accounts.choose_language(pair[1], "tr")
    friends.invite(*pair)
    send()
    assert "masaya" in phone.titles[0]
    assert phone.pushes[0].message["lang"] == "tr"


def test_a_ticket_serves_only_the_member_who_was_called(pair, subscribe, send, client, member):
    phone = subscribe(pair[1])
    friends.invite(*pair)
    send()
    ticket = phone.pushes[0].message["ticket"]
    assert client.post("/push/answer/", {"ticket": ticket}).status_code == 403
    assert phone.browser.post("/push/answer/", {"ticket": ticket[:-1]}).status_code == 403
    assert Seat.objects.count() == 1


@pytest.mark.parametrize("why", ["expired", "read", "host_left", "blocked"])
def test_an_invitation_that_no_longer_stands_is_not_sent(pair, subscribe, send, clock, why):
    host, friend = pair
    phone, table = subscribe(friend), friends.invite(host, friend)
    {
        "expired": lambda: clock.jump(601),
        "read": lambda: phone.browser.get("/inbox/"),
        "host_left": lambda: seating.stand_up(table.pk, host),
        "blocked": lambda: chat.set_block(friend, host.username, "block"),
    }[why]()
    send()
    assert phone.pushes == []


def test_a_friend_who_waits_is_told_of_once_and_a_tap_joins_them(pair, subscribe, send, clock):
    waiter, friend = pair
    phone = subscribe(friend)
    first = waiting_table([waiter], kind=Kind.PUBLIC, stake=500)
    send()
    assert phone.titles == ["Oyuncu0 is waiting for players: İhaleli, for 500 gold."]
    assert tap(phone) == first.get_absolute_url()
    assert Seat.objects.get(member=friend).table == first

    for member in pair:
        seating.stand_up(first.pk, member)
    waiting_table([waiter], kind=Kind.PUBLIC)
    send()
    assert len(phone.pushes) == 1
    clock.jump(2 * HOUR)
    presence.mark_seen(Seat.objects.all())
    send()
    assert phone.titles[1:] == ["Oyuncu0 is waiting for players: İhaleli."]


def test_a_friend_may_take_a_bots_seat_in_a_match_that_has_just_begun(pair, subscribe, send):
    phone, table = subscribe(pair[1]), running_table([pair[0]], kind=Kind.PUBLIC)
    send()
    assert tap(phone) == table.get_absolute_url()
    assert table.match.players.filter(member=pair[1]).exists()


@pytest.mark.parametrize("hides", [False, True])
def test_the_waiter_hears_that_friends_were_called(pair, subscribe, send, hides):
    waiter, friend = pair
    accounts.hide_online(friend, hides)
    phone, table = subscribe(friend), lobby.quick_play(waiter, "ihaleli", 100)

    def is_told():
        return offered_at(table, waiter)["friends_called"]

    assert not is_told()
    send()
    assert (len(phone.pushes), is_told()) == (1, not hides)
    tap(phone)
    assert not is_told()


def test_a_tap_after_the_bots_have_sat_for_gold_waits_for_the_next_match(pair, subscribe, send):
    phone, table = subscribe(pair[1]), lobby.quick_play(pair[0], "ihaleli", 100)
    send()
    Table.objects.update(starts_at=timezone.now())
    Seat.objects.update(waits_until=timezone.now())
    matchmaking.start_if_due(table.pk)
    assert tap(phone) == table.get_absolute_url()
    assert list(table.next_up.all()) == [pair[1]]


def test_a_tap_follows_a_friend_who_has_moved_but_stakes_nothing(pair, subscribe, send):
    phone, table = subscribe(pair[1]), waiting_table([pair[0]], kind=Kind.PUBLIC)
    send()
    seating.stand_up(table.pk, pair[0])
    other = lobby.quick_play(pair[0], "gommeli", 100)
    assert tap(phone) == other.get_absolute_url()
    assert not Seat.objects.filter(member=pair[1]).exists()


@pytest.mark.parametrize("why", ["gone", "private", "hidden"])
def test_a_tap_that_comes_too_late_says_so(pair, new_member, subscribe, send, why):
    phone, table = subscribe(pair[1]), waiting_table([pair[0], new_member()], kind=Kind.PUBLIC)
    send()
    seating.stand_up(table.pk, pair[0])
    if why != "gone":
        accounts.hide_online(pair[0], why == "hidden")
        waiting_table([pair[0]], kind=Kind.PRIVATE if why == "private" else Kind.PUBLIC)
    phone.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    assert "no longer waiting" in phone.browser.get(tap(phone)).text
    assert not Seat.objects.filter(member=pair[1]).exists()


@pytest.mark.parametrize(
    "why", ["hidden", "private", "stranger", "blocked_by_another", "playing", "gone", "bots_come"]
)
def test_a_wait_that_is_not_for_this_friend_is_not_told(
    pair, new_member, subscribe, send, clock, why
):
    (waiter, friend), other = pair, new_member()
    phone, table = subscribe(friend), waiting_table([waiter, other], kind=Kind.PUBLIC)
    {
        "hidden": lambda: accounts.hide_online(waiter, True),
        "private": lambda: Table.objects.update(kind=Kind.PRIVATE),
        "stranger": lambda: friends.remove(waiter, friend),
        "blocked_by_another": lambda: chat.set_block(other, friend.username, "block"),
        "playing": lambda: lobby.join(table.pk, friend),
        "gone": lambda: fall_asleep(clock, waiter),
        "bots_come": lambda: Table.objects.update(stake=100, starts_at=timezone.now()),
    }[why]()
    send()
    assert phone.pushes == []


def test_a_sleeping_host_hears_of_a_newcomer_and_of_a_full_table(members, subscribe, send, clock):
    host, *others = members
    phone, table = subscribe(host), waiting_table([host])
    fall_asleep(clock, host)
    send()
    lobby.join(table.pk, others[0])
    send()
    for member in others[1:]:
        lobby.join(table.pk, member)
    send()
    assert phone.titles == [
        "Oyuncu1 is waiting for you at your table.",
        "Your table has filled. They are waiting for you.",
    ]
    assert phone.pushes[1].message["url"] == table.get_absolute_url()


def test_hiding_and_a_block_outrank_other_news_too(members, subscribe, send, clock):
    host, blocked, hiding, _ = members
    phone = subscribe(host)
    waiting_table([host, blocked])
    chat.set_block(host, blocked.username, "block")
    accounts.hide_online(hiding, True)
    play_challenge(host, hiding)
    fall_asleep(clock, host)
    send()
    assert phone.pushes == []


def test_a_match_that_begins_calls_only_those_who_do_not_answer(members, subscribe, send, clock):
    asleep, awake = subscribe(members[0]), subscribe(members[1])
    running_table(members)
    send()
    assert asleep.pushes == []
    fall_asleep(clock, members[0], seconds=6)
    send()
    assert (asleep.titles, awake.titles) == (["Your match has begun. Come to your seat."], [])


def test_a_members_tournament_calls_its_players_shortly_before(members, subscribe, send, clock):
    entered, bystander = subscribe(members[1]), subscribe(members[2])
    hour = timezone.now() + timedelta(minutes=6)
    tournament = new_tournament(members[0], [members[1]], starts_at=hour)
    send()
    assert entered.pushes == []
    clock.jump(60)
    send()
    assert [push.message["url"] for push in entered.pushes] == [tournament.get_absolute_url()]
    assert bystander.pushes == []


def test_the_evenings_reminder_is_pushed_in_place_of_its_mail(
    members, subscribe, send, clock, settings, mailoutbox
):
    settings.EVENING_TOURNAMENT = True
    run_tournaments()
    evening, (wants, refuses) = Tournament.objects.get(), members[:2]
    phones = subscribe(wants), subscribe(refuses)
    actions.choose(refuses, [Topic.TOURNAMENT])
    for member in wants, refuses:
        member.email = f"{member.pk}@example.com"
        member.save(update_fields=["email"])
        EmailAddress.objects.create(user=member, email=member.email, verified=True)
        entrants.join(evening.pk, member)
    clock.skip_to(evening.starts_at - timedelta(minutes=5))
    run_tournaments()
    send()
    assert [len(phone.pushes) for phone in phones] == [1, 0]
    assert tap(phones[0]) == evening.get_absolute_url()
    assert [mail.to for mail in mailoutbox] == [[refuses.email]]


def test_a_tournaments_round_is_a_call_of_its_own_kind(members, subscribe, send, clock):
    wants, refuses = subscribe(members[0]), subscribe(members[1])
    actions.choose(members[0], [Topic.TABLE, Topic.TURN])
    actions.choose(members[1], [Topic.TOURNAMENT])
    started_tournament(members[0], members)
    clock.jump(6)
    send()
    assert (wants.titles, refuses.titles) == (["Your match has begun. Come to your seat."], [])


def test_a_turn_calls_a_sleeping_page_once_and_lasts_as_long_as_the_turn(
    members, subscribe, send, clock
):
    phones, table = [subscribe(member) for member in members], running_table(members)
    clock.jump(1)
    presence.mark_seen(Seat.objects.all())
    [first] = state_of(table).to_choose
    second = (first + 1) % 4
    fall_asleep(clock, members[second])
    send()
    assert [phone.pushes for phone in phones] == [[]] * 4

    play.submit(table.match_id, next_move(table))
    send()
    send()
    assert [len(phone.pushes) for phone in phones] == [seat == second for seat in range(4)]
    [push] = phones[second].pushes
    assert (push.message["title"], push.headers["TTL"]) == ("It is your turn.", "60")
    assert push.message["url"] == table.get_absolute_url()


@pytest.mark.parametrize(("kind", "pushes"), [(Kind.PRIVATE, 1), (Kind.PRACTICE, 0)])
def test_a_match_that_stands_still_calls_unless_it_is_solo(
    new_member, subscribe, send, clock, kind, pushes
):
    phone = subscribe(player := new_member())
    table = running_table([player], kind=kind)
    connect(table)
    clock.run(2)
    clock.silent.add(player)
    clock.run(14)
    assert fresh(table).match.unwatched
    send()
    assert len(phone.pushes) == pushes


def test_a_report_calls_the_staff_who_may_judge_it(members, moderator, subscribe, send, clock):
    staff, bystander = subscribe(moderator), subscribe(members[0])
    reports.report_member(members[0], moderator, "abuse")
    send()
    assert staff.pushes == []
    for accused in members[1:]:
        reports.report_member(members[0], accused, "abuse")
        send()
    assert (staff.titles, bystander.titles) == (["A new report is waiting for a moderator."], [])
    assert staff.pushes[0].message["url"] == "/staff/"


def test_a_kind_that_is_switched_off_is_not_sent(pair, subscribe, send):
    phone = subscribe(pair[1])
    choices = {"topics": ["challenge"], "quiet_from": 0, "quiet_until": 0, "daily_cap": 5}
    assert phone.browser.post("/push/", choices).status_code == 302
    friends.invite(*pair)
    play_challenge(pair[1], pair[0])
    send()
    assert phone.titles == ["Oyuncu0 took up your challenge: 0 points to your 20."]
    assert tap(phone) == "/challenges/"
    assert not pair[1].notices.telling(ChallengePlayed).unread().exists()


def test_news_waits_out_the_night_by_each_devices_clock(pair, subscribe, send, clock):
    home, abroad = subscribe(pair[1]), subscribe(pair[1], "?zone=Europe/Berlin")
    clock.jump(9.5 * HOUR)  # 00:30 in Istanbul, and 22:30 in Berlin
    friends.invite(*pair)
    play_challenge(pair[1], pair[0])
    send()
    assert (len(home.pushes), len(abroad.pushes)) == (0, 2)
    clock.jump(7.5 * HOUR)
    send()
    assert home.titles == ["Oyuncu0 took up your challenge: 0 points to your 20."]


def test_the_cap_holds_for_a_day_over_all_devices(pair, subscribe, send, clock):
    phone, tablet = subscribe(pair[1]), subscribe(pair[1])
    actions.choose(pair[1], [], daily_cap=2)
    for number in range(3):
        play_challenge(pair[1], pair[0], number)
    send()
    assert len(phone.pushes) == 2
    assert phone.titles == tablet.titles
    clock.jump(24 * HOUR)
    play_challenge(pair[1], pair[0], 4)
    send()
    assert len(phone.pushes) == 3


def test_friends_who_wait_leave_room_for_an_invitation(members, subscribe, send):
    popular, *others = members
    phone = subscribe(popular)
    actions.choose(popular, [], daily_cap=2)
    for other in others:
        friends.ask(other, popular)
        friends.accept(popular, other)
        waiting_table([other], kind=Kind.PUBLIC)
    send()
    friends.invite(others[0], popular)
    send()
    assert ["invites" in title for title in phone.titles] == [False, True]


def test_neither_night_nor_cap_silences_ones_own_table(members, subscribe, send, clock):
    phone = subscribe(members[0])
    actions.choose(members[0], [], quiet_from=14, quiet_until=2, daily_cap=0)
    waiting_table(members[:2])
    fall_asleep(clock, members[0])
    send()
    assert len(phone.pushes) == 1


def test_a_round_without_calls_costs_the_same_however_many_subscribe(
    members, subscribe, send, django_assert_num_queries
):
    with django_assert_num_queries(1):
        send()
    for member in Member.objects.all():
        subscribe(member)
    with django_assert_num_queries(6):
        send()
