"""A double-entry ledger in whole coins."""

import pgtrigger
from django.db import models
from django.db.models import Q, Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.models.append_only import AppendOnly
from ledger.amounts import DAILY, DAILY_FILLS_UP_TO

SITE = "site"
OF_THE_SITE = Q(name=SITE) | Q(is_house=True)
ESCROW_PREFIX = "escrow:"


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
        if Transfer.objects.filter(name=self.daily_transfer_name).exists():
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
