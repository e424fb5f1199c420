from datetime import date
from functools import partial

import pytest

from accounts import budget
from accounts.actions import guests
from game import bots
from game.daily import actions as daily_actions
from game.daily import tasks
from game.daily.actions import DailyReason
from game.daily.models import Attempt, DailyMatch, WeekScore
from game.engine.daily import MODES, SEAT
from game.engine.live.commands import DealNow
from game.matches.actions import bot_moves, play
from game.matches.models import Answer, Match, SharedDeals
from game.moderation.actions import verdicts
from game.refusals import TableReason
from game.tables.actions import departure, lobby
from game.tables.models import Seat
from tests.support.broker import watching_tasks
from tests.support.daily import (
    DAY,
    UNTIL_MIDNIGHT,
    begin,
    daily_match,
    end_with,
    expert_makes,
    finish_with,
    first_legal,
    play_through,
)
from tests.support.gold import balance
from tests.support.locks import interleave, locks_taken
from tests.support.tables import next_move, play_deal, refused, running_table, state_of

pytestmark = pytest.mark.usefixtures("clock")


def week_table():
    daily_actions.tally()
    return {
        (row.monday.day, row.member): (row.score, row.matches) for row in WeekScore.objects.all()
    }


def test_the_day_turns_at_midnight_in_istanbul(clock):
    clock.jump(UNTIL_MIDNIGHT - 1)
    daily_actions.tend()
    first = list(DailyMatch.objects.all())
    assert {(each.day, each.mode) for each in first} == {(date(2030, 1, 1), m) for m in MODES}
    assert all(each.deals.is_hidden and not each.is_over for each in first)
    clock.jump(1)
    daily_actions.tend()
    assert all(each.is_over and not each.deals.is_hidden for each in first)
    assert len({secret for deals in SharedDeals.objects.all() for secret in deals.secrets}) == 40
    assert (WeekScore.objects.count(), DailyMatch.objects.exclude(expert_json="").count()) == (0, 0)


def test_no_cards_are_drawn_ahead_of_their_day():
    assert daily_actions.matches_of(date(2030, 1, 2)) == {}


@pytest.mark.parametrize("mode", MODES)
def test_everyone_has_the_same_seat_and_cards_against_experts(members, mode):
    first, second = (begin(member, daily_match(mode)) for member in members[:2])
    assert first.state.deal_view(0) == second.state.deal_view(0)
    assert (first.players.get().seat, first.state.terms.length) == (0, 5)
    assert (first.table.bot_level_in_force, first.table.house_rules) == ("expert", [])


def test_the_same_moves_get_the_same_answers_from_a_worker_that_thinks_otherwise(
    members, monkeypatch
):
    daily = daily_match()
    first = play_through(members[0], daily, first_legal).match.result.record.deals[0]
    monkeypatch.setattr(bots, "choose", lambda view, *_, **__: first_legal(view))
    match = begin(members[1], daily)
    play_deal(match.table)
    assert tuple(match.moves.order_by("pk").values_list("seat", "text")) == first.moves


def test_a_match_that_was_put_down_goes_on_where_it_was(member, clock):
    daily = daily_match()
    table = begin(member, daily).table
    play_deal(table)
    play.submit(table.match_id, DealNow())
    while state_of(table).bots_to_move:
        bot_moves.move_at_once(Match.objects.get(table=table))
    before = state_of(table).match
    begin(member, daily_match("gommeli"))
    lobby.practise(member, "ihaleli")
    departure.vacate_seat(member)
    clock.jump(3600)
    clock.run(10)

    assert daily_actions.play(member, daily) == table == Seat.objects.get(member=member).table
    assert state_of(table).match == before
    play.submit(table.match_id, next_move(table))


def test_there_is_one_try_and_it_moves_no_gold_or_rating(member):
    daily = daily_match()
    attempt = finish_with(member, daily, 50, -70)
    assert daily_actions.play(member, daily) == attempt.match.table
    daily_actions.record(attempt.match)
    assert (Attempt.objects.get().points, DailyMatch.objects.get(pk=daily.pk).results) == (-20, 1)
    assert (balance(member), member.ratings.count()) == (2500, 0)


def test_a_try_is_not_spent_by_one_who_is_in_another_match(members):
    running_table(members[:2])
    with refused(TableReason.ALREADY_SEATED):
        daily_actions.play(members[0], daily_match())
    assert not Attempt.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_open_the_day_together_get_one_match(race, new_member):
    member = new_member()

    def open_the_day():
        daily_actions.play(member, daily_actions.matches_of(date(2030, 1, 1))["ihaleli"])

    assert race(open_the_day, open_the_day) == ["ok", "ok"]
    assert Attempt.objects.get().match.table == Seat.objects.get(member=member).table
    assert (Match.objects.count(), SharedDeals.objects.count()) == (1, len(MODES))


@pytest.mark.django_db(transaction=True)
def test_two_who_finish_together_are_both_counted(race, members):
    daily = daily_match()
    assert race(*(partial(finish_with, each, daily, 30) for each in members[:2])) == ["ok", "ok"]
    assert list(daily.counts.values_list("players", flat=True)) == [2] * 5


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_an_account_may_go_at_any_moment_of_its_last_move(new_member):
    daily, stayer = daily_match(), new_member()
    locks = locks_taken(partial(end_with, begin(stayer, daily)))
    for lock in range(1, len(locks) + 1):
        last_move = partial(end_with, begin(leaver := new_member(), daily))
        interleave(last_move, lock, partial(departure.delete_account, leaver))
    assert Attempt.objects.get().member == stayer


def test_a_match_that_is_unfinished_at_midnight_is_finished_without_a_rank(members, clock):
    daily = daily_match()
    begin(members[1], daily)
    clock.jump(UNTIL_MIDNIGHT - 0.001)
    in_time = finish_with(members[0], daily, 10)
    clock.jump(0.001)
    late = finish_with(members[1], daily, 90)
    assert [(each.points, each.ranked) for each in (in_time, late)] == [(10, True), (90, False)]
    assert daily.field.counts == {10: 1}
    assert not daily.counts.filter(points=90).exists()


def test_a_guest_plays_only_past_days(clock):
    guest, daily = guests.create(), daily_match()
    with refused(DailyReason.GUEST_NO_DAILY):
        daily_actions.play(guest, daily)
    clock.jump(UNTIL_MIDNIGHT)
    assert not finish_with(guest, daily, 50).ranked


def test_a_streak_counts_days_in_any_game_and_a_past_day_does_not_mend_it(member, clock):
    streaks = [finish_with(member, daily_match(mode)).streak for mode in ("ihaleli", "gommeli")]
    clock.jump(DAY)
    streaks.append(finish_with(member, daily_match("kozmaca")).streak)
    clock.jump(DAY)
    missed = daily_match()
    clock.jump(DAY)
    finish_with(member, missed)
    streaks.append(finish_with(member, daily_match()).streak)
    assert streaks == [1, 1, 2, 1]


def test_the_weeks_table_follows_each_result_once_the_expert_has_played(members):
    ayse, banu, cem, _ = members
    daily = daily_match()
    finish_with(ayse, daily, 50)
    assert week_table() == {}
    expert_makes(daily, 40)
    assert week_table() == {(31, ayse): (1000, 1)}
    finish_with(banu, daily, 60)
    finish_with(cem, daily, 50)
    assert week_table() == {(31, ayse): (500, 1), (31, banu): (1000, 1), (31, cem): (500, 1)}


def test_a_week_has_its_best_five_days_and_ends_on_sunday(member, clock):
    for points in (10, -10, 0, 10, 10, 0, 10):  # from Tuesday to Monday
        daily = daily_match()
        finish_with(member, daily, points)
        expert_makes(daily, 0)
        clock.jump(DAY)
    assert week_table() == {(31, member): (4000, 6), (7, member): (1000, 1)}


def test_a_banned_member_is_nobodys_rival(members, moderator):
    daily = daily_match()
    finish_with(members[0], daily, 50)
    finish_with(members[1], daily, 500)
    expert_makes(daily, 0)
    verdicts.sanction(moderator, members[1], "ban", "Hile", None)
    assert week_table() == {(31, members[0]): (1000, 1)}


def test_the_first_try_sets_the_expert_playing_by_the_stored_answers(
    members, monkeypatch, django_capture_on_commit_callbacks
):
    daily = daily_match("ihaleli-partners")
    with watching_tasks() as sent, django_capture_on_commit_callbacks(execute=True):
        begin(members[0], daily)
    [task] = [each for each in sent if each.name == "game.daily.tasks.tend_daily"]
    monkeypatch.setattr(bot_moves, "start_warming_up", lambda: None)
    monkeypatch.setattr(bots, "is_ready", lambda: False)
    task.run()
    assert DailyMatch.objects.get(pk=daily.pk).expert is None

    own = play_through(members[0], daily)
    choose = bots.choose  # An expert who plays as the member did is answered as they were.
    monkeypatch.setattr(bots, "is_ready", lambda: True)
    monkeypatch.setattr(bots, "choose", lambda view, *_, **__: choose(view, bots.Level.MEDIUM, 0))
    task.run()
    assert DailyMatch.objects.get(pk=daily.pk).expert_points == own.points
    daily_actions.tally()
    assert WeekScore.objects.get().score == 500


@pytest.fixture
def quick_expert(monkeypatch):
    choose = bots.choose
    monkeypatch.setattr(bots, "is_ready", lambda: True)
    monkeypatch.setattr(bots, "choose", lambda view, *_, **__: choose(view, bots.Level.MEDIUM, 0))


def test_a_past_match_costs_the_expert_nothing_until_somebody_moves(
    quick_expert, django_capture_on_commit_callbacks
):
    guest, past = guests.create(), [daily_match(mode, date(2029, 12, 31)) for mode in MODES]
    with watching_tasks() as sent, django_capture_on_commit_callbacks(execute=True):
        opened = [begin(guest, daily) for daily in past]
    assert "game.daily.tasks.tend_daily" not in {task.name for task in sent}
    daily_actions.tend()
    assert not Answer.objects.exists()

    table = opened[-1].table
    while SEAT not in state_of(table).to_choose:
        bot_moves.move_at_once(Match.objects.get(table=table))
    daily_actions.tend()
    assert not DailyMatch.objects.exclude(expert_json="").exists()
    play.submit(table.match_id, next_move(table))
    daily_actions.tend()
    assert DailyMatch.objects.exclude(expert_json="").get() == past[-1]


def test_the_weeks_table_is_added_up_while_the_expert_is_busy(members, quick_expert, monkeypatch):
    finish_with(members[0], daily := daily_match(), 50)
    expert_makes(daily, 0)
    begin(members[1], daily_match("gommeli"))
    monkeypatch.setattr(budget, "LONGEST_RUN", 0)
    monkeypatch.setattr(budget.time, "sleep", lambda _: tasks.tally_weeks())
    with watching_tasks() as sent:
        tasks.tend_daily()
    assert (Answer.objects.count(), WeekScore.objects.get().score) == (1, 1000)
    [next_run] = [task for task in sent if task.name == "game.daily.tasks.tend_daily"]
    next_run.run()
    assert (Answer.objects.count(), next_run.queue) == (2, "reviews")
