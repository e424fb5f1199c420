"""A day of the site in figures, for the operator. None of them names a member."""

import datetime as dt
import math
from collections import Counter
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.models import Member
from game.matches.models import Match, Player
from game.tables.models import Kind, Status, Table
from ledger.models import OF_THE_SITE, Account, Cause, Entry, Transfer

DAYS_SHOWN = 30
A_DAY, A_WEEK = dt.timedelta(days=1), dt.timedelta(weeks=1)

# The site stakes for its bots and takes it back with the prizes, so only the sum says anything.
_OF_MATCHES = (Cause.STAKE, Cause.PRIZE, Cause.REFUND)
MATCHES = "matches"


class Waits(NamedTuple):
    """In seconds."""

    tables: int
    median: int
    ninetieth: int


class DayStatistics(models.Model):
    """Stored once the day is over: counting is slow, and deleted guests would drop out of it."""

    date = models.DateField(primary_key=True)  # in Istanbul
    new_members = models.PositiveIntegerField()
    new_guests = models.PositiveIntegerField()
    players = models.PositiveIntegerField()  # members and guests who were in a match
    # Those of the players who first came the day before, and seven days before.
    back_after_a_day = models.PositiveIntegerField()
    back_after_a_week = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()  # that started
    solo_matches = models.PositiveIntegerField()
    # Public tables: how many waited each whole number of seconds, and how many closed unplayed.
    free_waits = models.JSONField()
    gold_waits = models.JSONField()
    tables_given_up = models.PositiveIntegerField()
    gold = models.JSONField()  # by cause: what the site gave out, less what it took in

    class Meta:
        db_table = "game_day"
        verbose_name_plural = "day statistics"

    def __str__(self) -> str:
        return str(self.date)

    @classmethod
    def counted(cls, day: dt.date) -> Self:
        """Unsaved. Every query is bound to the day by an index."""
        people = Member.objects.filter(is_bot_account=False)
        matches = Match.objects.filter(_during("started_at", day))
        waited = matches.filter(waited__isnull=False).values_list("waited").annotate(Count("pk"))
        unplayed = Table.objects.public(Status.CLOSED).filter(match=None, moved_to=None)
        return cls(
            date=day,
            **people.filter(_during("date_joined", day)).aggregate(
                new_members=Count("pk", filter=Q(is_guest=False)),
                new_guests=Count("pk", filter=Q(is_guest=True)),
            ),
            **people.filter(
                pk__in=Player.objects.filter(match__in=matches).values("member")
            ).aggregate(
                players=Count("pk"),
                back_after_a_day=Count("pk", filter=_during("date_joined", day - A_DAY)),
                back_after_a_week=Count("pk", filter=_during("date_joined", day - A_WEEK)),
            ),
            **matches.aggregate(
                matches=Count("pk"), solo_matches=Count("pk", filter=Q(table__kind=Kind.PRACTICE))
            ),
            free_waits=list(waited.filter(table__stake=0)),
            gold_waits=list(waited.filter(table__stake__gt=0)),
            tables_given_up=unplayed.filter(_during("waiting_since", day)).count(),
            gold=_gold_given_out(day),
        )

    @property
    def newcomers(self) -> int:
        return self.new_members + self.new_guests

    @property
    def gold_made(self) -> int:
        return sum(amount for amount in self.gold.values() if amount > 0)

    @property
    def gold_spent(self) -> int:
        return sum(-amount for amount in self.gold.values() if amount < 0)


class Finding(models.Model):
    """The last result of a check that is too slow for a page view, such as sending a mail."""

    id = models.CharField(primary_key=True, max_length=20)  # as `doctor` names the check
    checked_at = models.DateTimeField()
    texts = models.JSONField()  # what is wrong, by language; empty if nothing is

    def __str__(self) -> str:
        return self.id


def shown_dates() -> list[dt.date]:
    """Today first."""
    today = timezone.localdate()
    return [today - ago * A_DAY for ago in range(DAYS_SHOWN)]


def summed_up(waits: list[tuple[int, int]]) -> Waits | None:
    """From pairs of seconds and tables, of any number of days."""
    if not (tables := sum(count for _, count in waits)):
        return None

    def rank(share: float) -> int:
        left = math.ceil(share * tables)
        return next(seconds for seconds, count in sorted(waits) if (left := left - count) <= 0)

    return Waits(tables, rank(0.5), rank(0.9))


def _during(field: str, day: dt.date) -> Q:
    start = timezone.make_aware(dt.datetime.combine(day, dt.time()))
    return Q((f"{field}__gte", start), (f"{field}__lt", start + A_DAY))


def _gold_given_out(day: dt.date) -> dict[str, int]:
    # From the transfers' side, or the database would read all that the site's account ever did.
    sites = Entry.objects.filter(
        transfer=models.OuterRef("pk"), account__in=Account.objects.filter(OF_THE_SITE)
    )
    transfers = Transfer.objects.filter(_during("made_at", day)).values_list("cause")
    given = Counter[str]()
    for cause, taken in transfers.annotate(taken=Sum(models.Subquery(sites.values("amount")))):
        given[MATCHES if cause in _OF_MATCHES else cause] -= taken or 0
    return {cause: amount for cause, amount in given.items() if amount}
