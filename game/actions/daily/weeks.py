"""Each result changes everyone's score for the day, so a task adds the week's table up."""

from collections import defaultdict
from datetime import date
from itertools import islice

from django.db import transaction
from django.db.models import F

from accounts import budget
from accounts.models import Member
from game.engine.daily import week_score
from game.models.daily import ONE_DAY, DailyMatch, WeekScore, monday_of

Totals = dict[int, tuple[int, int]]  # by member: the score, and how many days they played


def tally() -> None:
    for match in DailyMatch.objects.filter(tallied__lt=F("results")).exclude(expert_json=""):
        _tally_week(monday_of(match.day), match.mode)
        # As many as there were at the start: a result that came meanwhile is for the next time.
        DailyMatch.objects.filter(pk=match.pk).update(tallied=match.results)


def _tally_week(monday: date, mode: str) -> None:
    rows = WeekScore.objects.filter(monday=monday, mode=mode)
    stored = {
        pk: (score, days) for pk, score, days in rows.values_list("member", "score", "matches")
    }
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
