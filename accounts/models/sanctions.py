from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models import Case, F, Q, When
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import compiled, names
from accounts.models.former import FormerMember
from accounts.models.members import Member


def _running() -> Q:
    unexpired = Q(until=None) | Q(until__gt=compiled.now())
    return unexpired & Q(lifted_at=None, is_absorbed=False)


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def running(self) -> Self:
        """The longest first. A notice runs until its member has read it."""
        return self.filter(_running()).order_by(F("until").desc(nulls_first=True), "pk")

    def in_force(self) -> Self:
        """A former member's runs on, but binds nobody until they come back."""
        return self.running().filter(member__isnull=False)

    def running_first(self) -> Self:
        """Mutes and bans that run, and then the rest from the latest."""
        running = Q(kind__in=Sanction.BANS) & _running()
        return self.order_by(Case(When(running, then=0), default=1), "-pk")

    def notices(self) -> Self:
        return self.filter(kind__in=Sanction.NOTICES)

    def answered_for_by(self, member: Member) -> Self:
        """Their own, and their bot accounts'."""
        return self.filter(
            member__in=[member.pk, *member.bot_accounts.values_list("pk", flat=True)]
        )

    def ban(self) -> "Sanction | None":
        return self.in_force().filter(kind=Sanction.Kind.BAN).first()


class Sanction(models.Model):
    """A member has at most one running mute and one running ban. The log has who lifted it."""

    class Kind(models.TextChoices):
        DELETION = "delete", _("Message deleted")
        WARNING = "warn", _("Warning")
        MUTE = "mute", _("Chat ban")
        BAN = "ban", _("Ban")
        RENAME = "rename", _("Name taken away")

    # They forbid nothing, and end when they are read.
    NOTICES = (Kind.DELETION, Kind.WARNING, Kind.RENAME)
    BANS = (Kind.MUTE, Kind.BAN)

    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="sanctions")
    former = models.ForeignKey(FormerMember, models.CASCADE, null=True, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    # As in the staff log, without a constraint: a moderator's deletion changes no row here.
    given_by = models.ForeignKey(
        Member, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    given_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)  # null: for good
    lifted_at = models.DateTimeField(null=True)
    is_absorbed = models.BooleanField(default=False)  # by a longer one of its kind
    # Of a change of name. While the member goes by the new one, they may choose another.
    old_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    new_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)
        constraints = (
            models.CheckConstraint(
                condition=Q(member=None) ^ Q(former=None), name="sanction_has_one_holder"
            ),
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.holder}"

    @property
    def holder(self) -> Member | FormerMember:
        holder = self.member or self.former
        assert holder is not None
        return holder

    @property
    def is_notice(self) -> bool:
        return self.kind in self.NOTICES

    @property
    def is_running_ban(self) -> bool:
        return self.can_be_lifted and not self.is_notice

    @property
    def can_be_lifted(self) -> bool:
        """A notice can be taken back after it was read, too."""
        running = self.until is None or self.until > timezone.now()
        return self.lifted_at is None and not self.is_absorbed and (running or self.is_notice)

    @property
    def can_be_appealed(self) -> bool:
        """Once. A deleted message is not worth a second moderator's time."""
        is_open = self.can_be_lifted and self.kind != self.Kind.DELETION
        return is_open and not hasattr(self, "appeal")

    def in_its_place(self) -> "Sanction | None":
        """The mute or ban of this kind that holds now, which may be this one."""
        return self.holder.sanctions.running().filter(kind=self.kind, kind__in=self.BANS).first()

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
            case self.Kind.RENAME, _:
                text = gettext("Staff have taken your name away. Reason: %(reason)s")
            case _:
                text = gettext("A warning from the staff: %(reason)s")
        return text % values


@compiled.objects
def sanctions_in_force(members: Collection[Member | int]) -> models.QuerySet[Sanction]:
    return Sanction.objects.in_force().filter(member__among=members)
