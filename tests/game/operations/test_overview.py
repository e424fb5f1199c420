"""The clock starts at 03:00 in Istanbul."""

from django.core.cache import cache
from django.utils import timezone

from accounts.actions import guests
from game.chat import actions as chat
from game.operations.actions import store_past_days
from game.operations.figures import COUNT_KEY
from game.operations.models import DayStatistics, summed_up
from game.tables.actions import departure, lobby, seating
from ledger.actions import wallets
from tests.support.gold import balance
from tests.support.pages import words
from tests.support.tables import finished_table, play_deal, running_table, waiting_table

HOUR, DAY = 3600, 86_400


def play(*players, **settings):
    table = finished_table(list(players), **settings)
    for player in players:
        seating.stand_up(table.pk, player)


def past(operator):
    cache.delete(COUNT_KEY)  # Redis keeps its own time.
    return operator.get("/staff/site/").context["past"]


def test_a_day_is_counted_by_istanbuls_clock(clock, new_member):
    first = timezone.localdate()
    member, guest = new_member(), guests.create()
    play(member, guest)
    clock.jump(21 * HOUR - 1)
    play(member, kind="practice")
    clock.jump(1)
    play(new_member())
    day = DayStatistics.counted(first)
    assert (day.new_members, day.new_guests, day.players) == (1, 1, 2)
    assert (day.matches, day.solo_matches) == (2, 1)


def test_who_came_back_is_kept_after_they_have_gone(operator, clock, new_member):
    keen, late, _ = new_member(), new_member(), new_member()  # With the operator, four came.
    clock.jump(DAY)
    play(keen)
    play(keen)
    clock.jump(6 * DAY)
    play(keen, late)
    assert past(operator)["after_a_week"] == (0, 0)  # That day is not over.
    clock.jump(DAY)
    store_past_days()
    store_past_days()
    departure.delete_account(keen)
    figures = past(operator)
    assert (figures["after_a_day"], figures["after_a_week"]) == ((4, 1), (4, 2))
    assert not DayStatistics.objects.filter(date=timezone.localdate()).exists()
    assert "After a week 50% 2 / 4" in words(operator.get("/staff/site/"))


def test_gold_made_less_gold_spent_is_what_members_hold(operator, clock, members):
    play(*members, stake=100)
    commission = 4 * 2500 - sum(map(balance, members))
    clock.jump(DAY)
    wallets.claim_daily(members[0])
    context = operator.get("/staff/site/").context
    made, spent = context["past"]["gold_made"], context["past"]["gold_spent"]
    assert (made, spent) == (5 * 2500 + 200, commission)
    assert made - spent == context["now"]["gold_held"]


def test_waits_are_of_public_tables_and_those_that_gave_up_are_counted(
    operator, clock, members, new_member
):
    table = waiting_table(members[:3], kind="public", stake=100, length=1)
    clock.run(40)
    lobby.join(table.pk, members[3])
    running_table([new_member()])
    seating.stand_up(lobby.quick_play(impatient := new_member(), "kozmaca").pk, impatient)
    figures = past(operator)
    assert [waits for _, waits in figures["waits"]] == [None, (1, 40, 40)]
    assert figures["tables_given_up"] == 1


def test_waits_of_several_days_are_ranked_together():
    assert summed_up([(60, 1), (6, 5), (300, 1), (6, 3)]) == (10, 6, 60)


def test_an_old_report_and_a_stopped_sweep_show(operator, moderator, clock, members):
    table = running_table(members, length=1)
    chat.say(table.pk, members[0], "hadi siktir")
    play_deal(table)
    assert "Clocks and tasks Running" in words(operator.get("/staff/site/"))
    clock.jump(3 * DAY)
    page = words(operator.get("/staff/site/"))
    assert "Clocks and tasks Stopped" in page
    assert "Open reports 1 3 days" in page
