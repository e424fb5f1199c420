"""A day's cards, a member's try at them, its result, and the week's table."""

from collections import defaultdict
from datetime import date
from itertools import islice

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from accounts import budget
from accounts.models import Member
from game.daily.models import ONE_DAY, Attempt, DailyMatch, WeekScore, end_of, monday_of, today
from game.engine import daily
from game.engine.daily import SEAT, week_score
from game.engine.games import MODES
from game.matches.actions import bot_moves, shared_deals
from game.matches.clocks import schedule
from game.matches.models import Match
from game.refusals import RefusedError
from game.tables.actions import arranged, lobby
from game.tables.models import Competition, Status, Table

Totals = dict[int, tuple[int, int]]  # by member: the score, and how many days they played


class DailyReason(TextChoices):
    GUEST_NO_DAILY = (
        "guest_no_daily",
        _("Today's match is for members. Guests can play the past days."),
    )


# A day's cards are drawn by whoever first needs them. The expert plays once a member does.


def matches_of(day: date) -> dict[str, DailyMatch]:
    """By mode, and none for a day that had none.

    Yesterday always has its matches, so that a guest has one to play on a site's first day too.
    """
    found = {each.mode: each for each in DailyMatch.objects.filter(day=day).select_related("deals")}
    if today() - ONE_DAY <= day <= today():
        return {mode: found.get(mode) or _draw(day, mode) for mode in daily.MODES}
    return found


def _draw(day: date, mode: str) -> DailyMatch:
    # Django calls a default in the insert's transaction, so the loser of a race leaves no cards.
    defaults = {"deals": lambda: shared_deals.draw(MODES[mode], daily.LENGTH, end_of(day))}
    return DailyMatch.objects.get_or_create(day=day, mode=mode, defaults=defaults)[0]


def tend() -> None:
    """Two workers that do so at once agree, since the expert goes by the same stored answers."""
    matches_of(today())  # A day on which nobody comes is a past day like any other.
    waiting = _awaiting_the_expert().select_related("deals")
    while match := waiting.order_by("-day").first():  # Today's first: the week's table needs them.
        if not bot_moves.ready_the_expert():
            return
        result = msgspec.json.encode(shared_deals.expert_result(match.deals, match.terms))
        DailyMatch.objects.filter(pk=match.pk, expert_json="").update(expert_json=result.decode())
        budget.rest()


def _awaiting_the_expert() -> QuerySet[DailyMatch]:
    """Today's, once it is begun. Past ones are many and open to anyone, so they take a move."""
    tries = Attempt.objects.filter(daily=OuterRef("pk"))
    played = tries.filter(Q(points__isnull=False) | Q(match__moves__seat=daily.SEAT))
    return DailyMatch.objects.filter(Q(Exists(tries), day=today()) | Exists(played), expert_json="")


def play(member: Member, match: DailyMatch) -> Table:
    """The table of the member's one try, where they now sit unless it is over.

    A try that was cancelled is not the member's doing, so they begin it again.
    """
    if member.is_guest and not match.is_over:
        raise RefusedError(DailyReason.GUEST_NO_DAILY)
    earlier = Table.objects.filter(
        match__daily_attempt__in=match.attempts.not_cancelled().filter(member=member)
    )
    table = lobby.changing_seats(member, lambda: earlier.first() or _begin(member, match))
    return arranged.take_up(member, table) if table.status == Status.PLAYING else table


def _begin(member: Member, match: DailyMatch) -> Table:
    table = arranged.start_table(
        {daily.SEAT: member},
        competition=Competition.DAILY,
        competition_url=match.get_absolute_url(),
        deals=match.deals,
        mode=match.mode,
        length=daily.LENGTH,
    )
    assert table.match is not None
    match.attempts.update_or_create(member=member, defaults={"match": table.match})
    if not (match.expert_json or match.is_over):
        schedule.run_now("game.daily.tasks.tend_daily")
    return table


def record(match: Match) -> None:
    """For the transaction that makes a daily match's last move. A second call changes nothing."""
    unfinished = Attempt.objects.filter(match=match, points=None)
    attempt = unfinished.select_related("daily").first()
    if attempt is None:
        return
    assert match.finished_at is not None
    points = match.result.standings.totals[SEAT]
    if match.finished_at >= end_of(attempt.daily.day):
        unfinished.update(points=points)
        return
    day_before = Attempt.objects.ranked().filter(
        member=attempt.member_id, daily__day=attempt.daily.day - ONE_DAY
    )
    streak = 1 + max(day_before.values_list("streak", flat=True), default=0)
    unfinished.update(points=points, ranked=True, streak=streak)
    _count(attempt.daily, [row.points[SEAT] for row in match.result.sheet])


def _count(daily: DailyMatch, points_by_deal: list[int]) -> None:
    # This locks the day's row, so those who finish together are counted one after another.
    DailyMatch.objects.filter(pk=daily.pk).update(results=F("results") + 1)
    for index, points in enumerate(points_by_deal):
        alike = daily.counts.filter(deal_index=index, points=points)
        if not alike.update(players=F("players") + 1):
            daily.counts.create(deal_index=index, points=points)


# Each result changes everyone's score for the day, so a task adds the week's table up.


def tally() -> None:
    for match in DailyMatch.objects.filter(tallied__lt=F("results")).exclude(expert_json=""):
        _tally_week(monday_of(match.day), match.mode)
        # As many as there were at the start: a result that came meanwhile is for the next time.
        DailyMatch.objects.filter(pk=match.pk).update(tallied=match.results)


def _tally_week(monday: date, mode: str) -> None:
    rows = WeekScore.objects.filter(monday=monday, mode=mode)
    stored = {row[0]: row[1:] for row in rows.values_list("member", "score", "matches")}
    changed = (each for each in _totals(monday, mode).items() if stored.get(each[0]) != each[1])
    while batch := dict(islice(changed, budget.ROWS_IN_A_STEP)):
        _store(monday, mode, batch)
        budget.rest()


def _totals(monday: date, mode: str) -> Totals:
    days: dict[int, list[int]] = defaultdict(list)
    for match in DailyMatch.objects.filter(mode=mode, day__range=(monday, monday + 6 * ONE_DAY)):
        scores = {points: match.score_of(points) for points in match.field.counts}
        for member_id, points in match.attempts.on_the_board().values_list("member", "points"):
            if points is not None and (score := scores.get(points)) is not None:
                days[member_id].append(score)
    return {member_id: (week_score(scores), len(scores)) for member_id, scores in days.items()}


@transaction.atomic
def _store(monday: date, mode: str, totals: Totals) -> None:
    # The locks keep an account from going while its row is written.
    members = Member.objects.select_for_update(no_key=True).filter(pk__in=totals).order_by("pk")
    rows = [
        WeekScore(
            monday=monday, mode=mode, member_id=pk, score=totals[pk][0], matches=totals[pk][1]
        )
        for pk in members.values_list("pk", flat=True)
    ]
    WeekScore.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["member", "monday", "mode"],
        update_fields=["score", "matches"],
    )
