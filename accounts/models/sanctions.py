from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.members import Member


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> Self:
        """The longest first. A notice is in force until its member has read it."""
        running = Q(until=None) | Q(until__gt=timezone.now())
        return self.filter(running, lifted_at=None).order_by(F("until").desc(nulls_first=True))

    def notices(self) -> Self:
        return self.filter(kind__in=Sanction.NOTICES)

    def ban(self) -> "Sanction | None":
        return self.in_force().filter(kind=Sanction.Kind.BAN).first()

    def mute(self) -> "Sanction | None":
        return self.in_force().filter(kind=Sanction.Kind.MUTE).first()


class Sanction(models.Model):
    """The staff log has who gave it, and who lifted it."""

    class Kind(models.TextChoices):
        DELETION = "delete", _("Message deleted")
        WARNING = "warn", _("Warning")
        MUTE = "mute", _("Chat ban")
        BAN = "ban", _("Ban")

    NOTICES = (Kind.DELETION, Kind.WARNING)  # They forbid nothing, and end when they are read.

    member = models.ForeignKey(Member, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    given_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)  # null: for good
    lifted_at = models.DateTimeField(null=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"{self.kind} {self.member}"

    @property
    def is_notice(self) -> bool:
        return self.kind in self.NOTICES

    @property
    def can_be_lifted(self) -> bool:
        """A notice can be taken back after it was read, too."""
        running = self.until is None or self.until > timezone.now()
        return self.lifted_at is None and (running or self.is_notice)

    def notice(self) -> str:
        """What the member is told, in the active language."""
        values = {"reason": self.reason}
        if self.until:
            values["time"] = date_format(timezone.localtime(self.until), "j F Y, H:i")
        match self.kind, self.until:
            case self.Kind.MUTE, None:
                text = gettext("Staff have closed the chat to you for good. Reason: %(reason)s")
            case self.Kind.MUTE, _:
                text = gettext("You cannot chat until %(time)s, Istanbul time. Reason: %(reason)s")
            case self.Kind.BAN, None:
                text = gettext("Staff have closed your account for good. Reason: %(reason)s")
            case self.Kind.BAN, _:
                text = gettext("You are banned until %(time)s, Istanbul time. Reason: %(reason)s")
            case self.Kind.DELETION, _:
                text = gettext("Staff deleted a message of yours. Reason: %(reason)s")
            case _:
                text = gettext("A warning from the staff: %(reason)s")
        return text % values
