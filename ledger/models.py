"""Gold in a double-entry ledger of whole coins, ratings, and who has played with whom."""

import math
from collections.abc import Collection
from datetime import datetime
from typing import Any

import pgtrigger
from django.db import models
from django.db.models import Q, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import compiled
from accounts.models import Member
from accounts.models.append_only import AppendOnly
from ledger.amounts import DAILY, DAILY_FILLS_UP_TO
from ledger.relations import DAILY_GOLD_FROM_BOTS, MOST_LIFT, Relation
from ledger.skill import NEWCOMER, PROVISIONAL_MATCHES, STARTING_RATING, Skill, limited

SITE = "site"
ESCROW_PREFIX = "escrow:"


OF_THE_SITE = Q(name=SITE) | Q(is_house=True)


class Account(models.Model):
    """A member's wallet, a match's escrow, or one of the site's, from which all gold comes."""

    name = models.CharField(max_length=40, unique=True)
    # A wallet outlives its member, empty, since its entries balance other people's.
    member = models.OneToOneField(Member, models.SET_NULL, null=True, related_name="wallet")
    balance = models.BigIntegerField(default=0)
    # one of the site's, for its part in matches
    is_house = models.BooleanField(default=False, db_column="is_till")

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=Q(balance__gte=0) | OF_THE_SITE, name="only_the_site_goes_negative"
            ),
        )
        indexes = (models.Index(fields=("id",), condition=Q(is_house=True), name="tills"),)
        permissions = (("adjust_wallet", "Can adjust a wallet"),)

    def __str__(self) -> str:
        return self.name

    @property
    def is_the_sites(self) -> bool:
        return self.name == SITE or self.is_house

    @property
    def daily_transfer_name(self) -> str:
        """There is one such name for each Istanbul day, and so one claim."""
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        return f"daily:{self.name}:{today}"

    def daily_gold(self) -> int:
        """What could be claimed now. Gold that is staked on a running match still counts."""
        if _transfers_named(self.daily_transfer_name):
            return 0
        lacking = DAILY_FILLS_UP_TO - self.balance
        return DAILY if lacking <= DAILY else max(DAILY, lacking - self._staked())

    def _staked(self) -> int:
        held = self.entries.filter(
            transfer__cause=Cause.STAKE,
            transfer__entries__amount__gt=0,  # the escrow's
            transfer__entries__account__balance__gt=0,
        )
        return -int(held.aggregate(sum=Sum("amount", default=0))["sum"])


@compiled.objects
def wallets_of(members: Collection[Member | int]) -> models.QuerySet[Account]:
    return Account.objects.filter(member__among=members)


@compiled.rows
def _transfers_named(name: str) -> models.QuerySet["Transfer", Any]:
    return Transfer.objects.filter(name=name).values_list("pk")


def site_balance() -> int:
    """Below zero by all the gold that there is."""
    return int(Account.objects.filter(OF_THE_SITE).aggregate(sum=Sum("balance", default=0))["sum"])


class Cause(models.TextChoices):
    WELCOME = "welcome", _("Welcome gold")
    DAILY = "daily", _("Daily gold")
    STAKE = "stake", _("Put up for a match")
    PRIZE = "prize", _("Prize")
    REFUND = "refund", _("Returned from a cancelled match")
    ADJUSTMENT = "adjustment", _("Adjusted by staff")
    RESTORED = "restored", _("Returned after cheating at your table")
    RECLAIMED = "reclaimed", _("Taken back for cheating")
    CLOSING = "closing", _("Account deleted")


class Transfer(AppendOnly):
    """One movement of gold. Its name comes from its cause, so it can happen only once."""

    name = models.CharField(max_length=80, unique=True)
    cause = models.CharField(max_length=10, choices=Cause)
    match_code = models.CharField(max_length=32, blank=True)
    reason = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    def amounts(self) -> dict[int, int]:
        return dict(self.entries.values_list("account", "amount"))


class Entry(AppendOnly):
    transfer = models.ForeignKey(Transfer, models.PROTECT, related_name="entries", db_index=False)
    account = models.ForeignKey(Account, models.PROTECT, related_name="entries", db_index=False)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()  # the account's, after this entry

    class Meta(AppendOnly.Meta):
        verbose_name_plural = "entries"
        constraints = (
            models.UniqueConstraint(fields=("transfer", "account"), name="entry_per_account"),
        )
        indexes = (models.Index(fields=("account", "id"), name="entries_in_order"),)
        triggers = (  # type: ignore[assignment]
            *AppendOnly.Meta.triggers,
            pgtrigger.Trigger(
                name="balanced",
                when=pgtrigger.After,
                operation=pgtrigger.Insert,
                timing=pgtrigger.Deferred,
                func="""
                    IF (SELECT SUM(amount) FROM ledger_entry WHERE transfer_id = NEW.transfer_id)
                        <> 0
                    THEN
                        RAISE check_violation USING MESSAGE = 'A transfer must sum to zero.';
                    END IF;
                    RETURN NULL;
                """,
            ),
        )

    def __str__(self) -> str:
        return f"{self.amount:+} to {self.account}"


class Rating(models.Model):
    """A member's rating in one game, from their first rated match in it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=20)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    matches = models.PositiveIntegerField(default=0)  # rated ones, whoever they were against
    lift = models.FloatField(default=0)  # how much of `mu` was won from close company, or lost
    # These two follow from the rest, and are stored for the leaderboard's index.
    value = models.IntegerField(default=STARTING_RATING)
    provisional = models.BooleanField(default=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "game"), name="rating_per_game"),)
        indexes = (
            models.Index(fields=("game", "provisional", "-value", "member"), name="by_rating"),
        )

    def __str__(self) -> str:
        return f"{self.value} in {self.game}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def matches_until_ranked(self) -> int:
        return max(0, PROVISIONAL_MATCHES - self.matches)

    def after_match(self, sure: Skill, whole: Skill, *, forfeited: bool) -> None:
        """`sure` follows from the results that can be believed, and `whole` from all of them."""
        self.move(sure.mu - self.mu)
        # Losses are limited too, or honest ratings would sink. To forfeit always costs.
        least = -math.inf if forfeited else min(0, -MOST_LIFT - self.lift)
        self.mu, self.sigma = limited(sure, whole, least, most=max(0, MOST_LIFT - self.lift))
        self.lift += self.mu - sure.mu
        self.value = round(self.mu)
        self.matches += 1
        self.provisional = self.matches_until_ranked > 0

    def move(self, points: float) -> None:
        """By points that do not come from close company."""
        self.mu += points
        self.value = round(self.mu)
        # Or one could lose to one's own accounts, recover elsewhere, and collect from them too.
        if self.lift < 0 < points:
            self.lift = min(0, self.lift + points)


class RatingChange(models.Model):
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match_code = models.CharField(max_length=32)
    value = models.IntegerField()  # after the match
    change = models.IntegerField()
    provisional = models.BooleanField()
    counted = models.BooleanField(default=True)  # on the gold and wins boards
    board_gold = models.IntegerField(default=0)  # what the match added to the gold board
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("match_code", "rating"), name="rated_once"),)
        # With the value, so that a long chart is drawn from the index alone.
        indexes = (models.Index(fields=("rating", "id", "value"), name="rating_history"),)

    def __str__(self) -> str:
        return f"{self.change:+} in {self.match_code}"


class Period(models.TextChoices):
    WEEK = "week", _("This week")
    MONTH = "month", _("This month")
    EVER = "ever", _("All time")

    def current(self) -> str:
        return self.at(timezone.now())

    def at(self, moment: datetime) -> str:
        """Names the week or month that it then is in Istanbul. Weeks begin on Monday."""
        day = timezone.localdate(moment, timezone.get_default_timezone())
        return day.strftime({"week": "%G-W%V", "month": "%Y-%m", "ever": "ever"}[self.value])


class Tally(models.Model):
    """What a member's rated matches came to in one period, so that no board adds them up."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tallies", db_index=False)
    period = models.CharField(max_length=10)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    gold = models.BigIntegerField(default=0)  # prizes less stakes, as far as they count

    class Meta:
        verbose_name_plural = "tallies"
        constraints = (
            models.UniqueConstraint(fields=("member", "period"), name="tally_per_period"),
        )
        indexes = (
            models.Index(fields=("period", "-gold", "member"), name="by_gold"),
            models.Index(fields=("period", "-wins", "member"), name="by_wins"),
        )

    def __str__(self) -> str:
        return f"{self.wins} wins and {self.gold} gold in {self.period}"


# Who has played with whom, so that settling a match reads no history.


class Reputation(models.Model):
    """What the boards know of a member, over all games."""

    member = models.OneToOneField(
        Member, models.CASCADE, primary_key=True, related_name="reputation"
    )
    matches = models.PositiveIntegerField(default=0)  # rated ones
    established = models.BooleanField(default=False)
    off_boards = models.BooleanField(default=False)  # by staff
    # Won from bots, less what was lost to them, on the latest day that they played.
    gold_from_bots = models.BigIntegerField(default=0)
    played_on = models.DateField(null=True)

    class Meta:
        indexes = (
            models.Index(
                fields=("member",), condition=models.Q(off_boards=True), name="off_the_boards"
            ),
        )

    def __str__(self) -> str:
        return f"{self.matches} rated matches"

    def take_from_bots(self, gold: int) -> int:
        """As much of it as counts on the gold board today."""
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        before = self.gold_from_bots if self.played_on == today else 0
        self.gold_from_bots, self.played_on = before + gold, today
        return min(before + gold, DAILY_GOLD_FROM_BOTS) - min(before, DAILY_GOLD_FROM_BOTS)


class Acquaintance(models.Model):
    """Two members who have shared rated matches. Each has a row about the other."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="acquaintances", db_index=False)
    other = models.ForeignKey(Member, models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "other"), name="acquainted_once"),)

    def __str__(self) -> str:
        return f"{self.matches} matches together"


class Circle:
    """What some members are to each other, by the rated matches that they have played so far."""

    def __init__(self, member_ids: Collection[int]) -> None:
        self.reputations = Reputation.objects.in_bulk(member_ids)
        pairs = Acquaintance.objects.filter(member__in=member_ids, other__in=member_ids)
        self._together = {(pair.member_id, pair.other_id): pair.matches for pair in pairs}

    def relation(self, member_id: int, other_id: int | None) -> Relation:
        """What the other is to the member. An account that is gone vouches for nothing."""
        if other_id is None or (other := self.reputations.get(other_id)) is None:
            return Relation.CLOSE
        return Relation.of_member(
            established=other.established,
            matches=other.matches,
            together=self._together.get((member_id, other_id), 0),
        )
