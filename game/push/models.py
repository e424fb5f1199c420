from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.push.services import LONGEST_ADDRESS

MOST_DEVICES = 10
CALLS_KEPT_FOR = timedelta(days=2)  # longer than any call stands, and than the cap looks back


class Topic(models.TextChoices):
    """The kinds of call, the most pressing first."""

    TURN = "turn", _("My turn, while the page sleeps")
    TABLE = "table", _("Players have come to my table")
    TOURNAMENT = "tournament", _("My tournament is about to start")
    INVITATION = "invitation", _("A friend invites me")
    FRIEND = "friend", _("A friend is waiting for players")
    CHALLENGE = "challenge", _("Someone has played my challenge")
    REPORT = "report", _("A report is waiting for staff")


# A member who sat down or entered a tournament has asked for these, and others are waiting for
# them. So neither quiet hours nor the cap holds them back.
ASKED_FOR = (Topic.TURN, Topic.TABLE, Topic.TOURNAMENT)


class CallPreferences(models.Model):
    """For all of a member's devices. One who has chosen nothing has no row."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    muted = models.JSONField(default=list)  # topics, so that a new one starts switched on
    quiet_from = models.PositiveSmallIntegerField(default=0)
    quiet_until = models.PositiveSmallIntegerField(default=8)
    daily_cap = models.PositiveSmallIntegerField(default=10)

    def __str__(self) -> str:
        return f"calls for {self.member}"

    @classmethod
    def of(cls, member: Member) -> "CallPreferences":
        return cls.objects.filter(member=member).first() or cls(member=member)

    @property
    def topics(self) -> list[str]:
        return [topic for topic in Topic.values if topic not in self.muted]

    def is_quiet_at(self, hour: int) -> bool:
        """The hours may span midnight. If they are equal, none is quiet."""
        return (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24


class Subscription(models.Model):
    """A browser that takes calls. It belongs to a login, and goes when that does."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="subscriptions")
    # Without a constraint, so that logging out never fails for one that is made at that moment.
    session = models.OneToOneField(Session, models.CASCADE, related_name="+", db_constraint=False)
    endpoint = models.CharField(max_length=LONGEST_ADDRESS, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    renewed_at = models.DateTimeField(default=timezone.now)
    # Later than now while its push service is busy or down.
    reachable_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a device of {self.member}"

    def hour_at(self, moment: datetime) -> int:
        return moment.astimezone(ZoneInfo(self.time_zone)).hour


class SentCall(models.Model):
    """Keeps a device from hearing the same thing twice, and counts towards the cap."""

    # Without constraints, which would lock those rows. What is left behind is purged.
    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_constraint=False)
    sender = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    subscription = models.ForeignKey(
        Subscription, models.SET_NULL, null=True, db_constraint=False, db_index=False
    )
    topic = models.CharField(max_length=20, choices=Topic)
    about = models.CharField(max_length=64)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("subscription", "topic", "about"), name="called_once"),
        )

    def __str__(self) -> str:
        return f"{self.topic} for {self.member}"
