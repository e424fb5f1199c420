"""The site's own evening. The clock starts at 03:00 on 1 January 2030, Istanbul time."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, time, timedelta

import icalendar
import pytest
from allauth.account.models import EmailAddress
from django.core.cache import cache
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.actions import site
from accounts.models import Member, StaffAction
from game import signals
from game.chat import actions as chat
from game.engine.games import MODES
from game.inbox.models import Notice
from game.matches.models import Match
from game.moderation.actions import verdicts
from game.tournaments import public
from game.tournaments.actions import entrants
from game.tournaments.actions.lifecycle import CARD_KEY
from game.tournaments.models import Entrant, Tournament
from game.tournaments.tasks import run_tournaments
from tests.support.pages import words
from tests.support.tables import running_table
from tests.support.tournaments import play_round


def istanbul(when, day=1):
    return timezone.make_aware(datetime.combine(date(2030, 1, day), time.fromisoformat(when)))


@pytest.fixture
def at(clock, settings):
    """Runs the periodic task at a time, with those members on the site. Gives the first evening."""
    settings.EVENING_TOURNAMENT = True

    def run(when, *here, day=1):
        clock.skip_to(istanbul(when, day))
        Member.objects.filter(pk__in=[each.pk for each in here]).update(seen_at=timezone.now())
        run_tournaments()
        cache.delete(CARD_KEY)
        return Tournament.objects.earliest("day")

    return run


def join(evening, *members):
    for member in members:
        entrants.join(evening.pk, member)


def seated(evening):
    return {seat.member for seat in evening.seats_in_play()}


def told(member):
    return list(member.notices.order_by("pk").values_list("kind", flat=True))


def test_a_new_site_lists_its_evening_before_any_task_has_run(at, browser_of):
    page = browser_of(None).get("/tournaments/")
    evening = at("03:00")
    assert evening.get_absolute_url() in page.text
    assert "Evening tournament" in words(page)
    assert (evening.starts_at, Tournament.objects.count()) == (istanbul("21:00"), 1)


def test_the_database_refuses_a_second_evening_to_come(at):
    today = at("03:00").day
    for day in (today, today + timedelta(days=1)):
        with pytest.raises(IntegrityError), transaction.atomic():
            Tournament.objects.create(day=day, round_count=1, deal_count=1)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_many_workers_at_once_plan_remind_and_start_it_once(at, clock, members, caplog):
    def work(_):
        run_tournaments()
        connection.close()

    def all_at(when):
        clock.skip_to(istanbul(when))
        Member.objects.update(seen_at=timezone.now())
        with ThreadPoolExecutor(4) as workers:
            list(workers.map(work, range(4)))
        return Tournament.objects.get()

    join(all_at("12:00"), *members)
    all_at("20:55")
    assert told(members[0]) == ["starts_soon"]
    evening = all_at("21:00")
    assert (evening.rounds.count(), seated(evening)) == (1, {*members})
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_when_nobody_comes_nothing_is_left_and_each_game_has_its_turn(at, new_member):
    first, modes = at("12:00"), []
    for day in range(1, len(MODES) + 1):
        evening = at("12:00", day=day)
        assert (evening.code, evening.starts_at) == (first.code, istanbul("21:00", day))
        modes.append(evening.mode)
        join(evening, new_member())
        for when in ("20:56", "21:00", "21:59", "22:00"):
            at(when, day=day)
    assert sorted(modes) == sorted(MODES)
    left = [each.objects.count() for each in (Tournament, Entrant, Match, Notice)]
    assert left == [1, 0, 0, 0]


def test_it_starts_for_those_who_are_there_and_calls_the_others(at, members):
    here, away, busy, rival = members
    join(at("12:00"), here, away, busy)
    assert at("20:59:59", here).rounds_begun == 0
    running_table([busy, rival])
    evening = at("21:00", here, busy)
    assert (seated(evening), evening.entrants.get().member) == ({here}, here)
    assert [told(each) for each in (here, away)] == [["round_begun"], ["evening_begun"]]

    join(evening, away)
    play_round(evening)
    assert seated(at("21:01", here, away)) == {here, away}
    assert told(away) == ["round_begun"]


def test_one_player_wins_it_alone_and_is_named_the_next_day(at, new_member, moderator, browser_of):
    player = new_member()
    join(at("12:00"), player)
    for when in ("21:00", "21:01", "21:02"):
        play_round(evening := at(when, player))
    assert (evening.rounds_begun, evening.entrants.get().place) == (3, 1)
    at("21:03")
    assert public.card(None).tournament.starts_at == istanbul("21:00", day=2)
    assert public.card(None).winners == []
    at("09:00", day=2)
    for viewer in (None, moderator):
        assert player.username in words(browser_of(viewer).get("/"))
    verdicts.sanction(moderator, player, "ban", "Hile", timedelta(days=1))
    assert public.winners(evening.day) == []


def test_latecomers_to_an_empty_evening_start_it_together(at, members):
    at("12:00")
    join(at("21:00"), members[0])
    join(at("21:10", members[0]), members[1])
    assert at("21:10:29", *members).rounds_begun == 0
    assert seated(at("21:10:30", *members)) == {*members[:2]}


def test_one_who_comes_in_its_last_seconds_still_plays(at, new_member):
    join(at("21:30"), player := new_member())
    at("21:59:50", player)
    at("22:00:10", player)
    assert seated(at("22:00:20", player)) == {player}


def test_after_an_outage_at_the_hour_it_waits_for_all_to_come_back(at, members):
    join(at("12:00"), *members)
    assert at("21:07", members[0]).rounds_begun == 0
    assert seated(at("21:07:30", *members)) == {*members}


def test_after_days_of_outage_it_is_the_coming_evening(at, new_member):
    join(at("12:00"), player := new_member())
    evening = at("20:00", player, day=5)
    assert (evening.starts_at, evening.entrants.count()) == (istanbul("21:00", day=5), 0)


def test_it_waits_out_the_operators_pause(at, new_member, moderator):
    join(at("12:00"), player := new_member())
    site.set_paused(moderator, True)
    assert at("21:00", player).rounds_begun == 0
    site.set_paused(moderator, False)
    at("21:05", player)
    assert seated(at("21:05:30", player)) == {player}


def test_a_round_that_all_have_deserted_does_not_hold_up_a_latecomer(at, clock, members):
    deserter, late = members[:2]
    join(at("12:00"), deserter)
    evening = at("21:00", deserter)
    clock.silent.add(deserter)
    clock.run(30)
    assert seated(at("21:05", deserter)) == {deserter}
    join(evening, late)
    assert seated(at("21:10", late)) == set()
    play_round(evening)
    assert seated(at("21:11", late, deserter)) == {late}


def test_it_ends_with_the_rounds_so_far_when_its_players_have_gone(at, new_member):
    join(at("12:00"), player := new_member())
    play_round(at("21:00", player))
    at("21:01:01")
    assert at("21:59").finished_at is None
    evening = at("22:00")
    assert (evening.finished_at, evening.rounds_begun) == (timezone.now(), 1)
    assert evening.entrants.get().place == 1


@pytest.mark.parametrize(
    ("now", "typed", "starts"),
    [
        ("12:00", "19:30", istanbul("19:30")),
        ("20:00", " 18.00 ", istanbul("18:00", day=2)),
        ("22:30", "23:30", istanbul("23:30")),
        ("12:00", "00:15", istanbul("00:15", day=2)),
    ],
)
def test_a_new_hour_moves_the_coming_one(at, new_member, browser_of, now, typed, starts):
    join(at(now), player := new_member())
    operator = browser_of(Member.objects.create_superuser("Kahveci"))
    assert operator.post("/staff/site/settings/", {"evening_at": "25:00"}).context["hour"].errors
    operator.post("/staff/site/settings/", {"evening_at": typed})
    evening = at(now)
    assert (evening.starts_at, evening.next_round_at) == (starts, starts)
    assert (evening.entrants.get().member, told(player)) == (player, ["tournament_moved"])
    assert StaffAction.objects.get().deed == "move_evening"


def test_a_clock_that_is_set_back_does_not_move_it(at):
    at("12:00")
    signals.clock_set_back.send(None, by=timedelta(hours=1), later_than=timezone.now())
    assert at("12:00").next_round_at == istanbul("21:00")


def test_the_reminder_comes_once_and_by_mail_to_one_who_is_away(at, members, mailoutbox, settings):
    settings.ALLOWED_HOSTS, settings.HTTPS = ["localhost", "batak.example"], True
    here, away, withdrawn, _ = members
    for each in members:
        each.email = f"{each.pk}@example.com"
        each.save()
        EmailAddress.objects.create(user=each, email=each.email, verified=True)
    join(evening := at("12:00"), here, away, withdrawn)
    entrants.withdraw(evening.pk, withdrawn)
    at("20:54:59")
    assert not Notice.objects.exists()
    for when in ("20:55", "20:58"):
        at(when, here)
    assert {notice.member for notice in Notice.objects.alerting()} == {here, away}
    assert [(mail.to, "21:00" in mail.subject) for mail in mailoutbox] == [([away.email], True)]
    assert f"https://batak.example{evening.get_absolute_url()}" in mailoutbox[0].body.splitlines()


def test_two_who_block_each_other_play_at_different_tables(at, new_member):
    everyone = [new_member() for _ in range(5)]
    for other in everyone[1:]:
        chat.set_block(other, everyone[0].username, "block")
    join(at("12:00"), *everyone)
    evening = at("21:00", *everyone)
    assert seated(evening) == set(everyone)
    table = evening.seats_in_play().get(member=everyone[0]).table
    assert table.seats.of_members().count() == 1


def test_the_calendar_file_has_the_hour_and_an_alarm(at, browser_of):
    path = at("12:00").get_absolute_url()
    answer = browser_of(None).get(f"{path}calendar.ics")
    [event] = icalendar.Calendar.from_ical(answer.content).walk("VEVENT")
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    assert b"DTSTART:20300101T180000Z" in answer.content
    assert event["url"] == f"http://testserver{path}"
    assert event.walk("VALARM")[0]["trigger"].dt == -timedelta(minutes=5)


def test_the_card_counts_truly_and_names_nobody_who_hides_or_blocks(at, new_member, members):
    join(at("12:00"), *members, viewer := new_member())
    chat.set_block(members[0], viewer.username, "block")
    Member.objects.filter(pk=members[1].pk).update(hides_online=True)
    card = public.card(viewer)
    assert (card.is_in, card.others) == (True, 2)
    assert card.names == [each.username for each in (*members[2:], viewer)]


def test_staff_remove_players_and_call_it_off(at, members, moderator, press):
    rude, polite = members[:2]
    join(evening := at("12:00"), rude, polite)
    entrant = evening.entrants.get(member=rude).pk
    assert press(polite, evening, "call-off").status_code == 403
    assert "Only the organiser" in words(press(moderator, evening, "start"))
    press(moderator, evening, "take-out", entrant=entrant)
    assert "You cannot join" in words(press(rude, evening, "join"))
    press(moderator, evening, "take-out", entrant=entrant, undo="")
    assert evening.entrants.playing().count() == 2

    press(moderator, evening, "call-off")
    assert at("21:00", polite).rounds_begun == 0
    assert told(polite) == ["tournament_called_off"]
    assert Tournament.objects.open().get().day == date(2030, 1, 2)
    deeds = StaffAction.objects.order_by("pk").values_list("deed", flat=True)
    assert list(deeds) == ["take_out", "take_back", "call_off"]


def test_turned_off_it_is_called_off_and_no_other_is_planned(at, settings):
    at("12:00")
    settings.EVENING_TOURNAMENT = False
    at("12:01")
    at("12:00", day=2)
    assert (Tournament.objects.open().exists(), public.card(None)) == (False, None)
