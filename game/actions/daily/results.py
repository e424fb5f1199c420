from django.db.models import F

from game.engine.daily import SEAT
from game.models import Match
from game.models.daily import ONE_DAY, Attempt, DailyMatch, end_of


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
        if not daily.counts.filter(deal_index=index, points=points).update(
            players=F("players") + 1
        ):
            daily.counts.create(deal_index=index, points=points)
