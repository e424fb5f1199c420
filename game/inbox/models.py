from datetime import timedelta
from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts import compiled
from accounts.models import Member
from game.inbox.notices import NoticeKind, kinds

KEPT_FOR = timedelta(days=90)


class NoticeQuerySet(models.QuerySet["Notice"]):
    def telling(self, *told: type[NoticeKind]) -> Self:
        return self.filter(kind__in=[each.tag() for each in told])

    def between(self, one: Member, other: Member) -> Self:
        return self.filter(Q(member=one, sender=other) | Q(member=other, sender=one))

    def unread(self) -> Self:
        return self.filter(read_at=None)

    def standing(self) -> Self:
        """Without those whose offer has lapsed."""
        conditions = {tag: kind.stands_while() for tag, kind in kinds().items()}
        return self.filter(*(~Q(kind=tag) | each for tag, each in conditions.items() if each))

    def alerting(self) -> Self:
        return self.unread().filter(alert_until__gt=compiled.now())


class Notice(models.Model):
    """A line in a member's inbox. It is put into words when it is read."""

    # A constraint would lock the member's row as the notice is committed, after the writer's other
    # locks and so out of order. One that is written just as an account goes is purged later.
    member = models.ForeignKey(
        Member, models.CASCADE, related_name="notices", db_constraint=False, db_index=False
    )
    sender = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="notices_sent", db_constraint=False
    )
    kind = models.CharField(max_length=40)
    about = models.CharField(max_length=64)  # names the thing, so that it is told once
    details = models.JSONField(default=dict)
    url = models.CharField(max_length=200, blank=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    read_at = models.DateTimeField(null=True)
    # While unread, it shows on every page till then.
    alert_until = models.DateTimeField(null=True, db_column="calls_until")

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("member", "kind", "about"), name="told_once"),
        )
        indexes = (
            models.Index(fields=("member",), condition=Q(read_at=None), name="unread_notices"),
            models.Index(fields=("kind", "about"), name="notices_of_a_thing"),
        )

    def __str__(self) -> str:
        return f"{self.kind} for {self.member}"

    @cached_property
    def content(self) -> NoticeKind:
        return msgspec.convert(self.details, kinds()[self.kind])

    @property
    def words(self) -> str:
        return self.content.words(self.sender.username if self.sender else "")

    @property
    def link(self) -> str:
        """A profile's address has a name in it, which may have changed since."""
        if self.sender and self.content.leads_to_sender:
            return self.sender.get_absolute_url()
        return self.url

    @property
    def millis_to_alert(self) -> int:
        """How much longer it alerts."""
        left = self.alert_until - timezone.now() if self.alert_until else timedelta()
        return max(0, left // timedelta(milliseconds=1))
