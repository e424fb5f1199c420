"""Reports, the complaints that they gather, and the chat that they are judged by."""

from collections.abc import Iterator
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FormerMember, Member, Sanction
from game.chat.models import ChatLine, ChatLineQuerySet, put_into_words

MODERATORS = "Moderators"

LINES_BEFORE = 6
LINES_AFTER = 3
# Complaints merge, and may be days apart: the first is shown, and this many of the latest.
LATER_COMPLAINTS = 2


class Ground(models.TextChoices):
    ABUSE = "abuse", _("Abuse")
    CHEATING = "cheating", _("Cheating")
    STALLING = "stalling", _("Stalling")


class Verdict(models.TextChoices):
    DISMISS = "dismiss", _("Dismissed")
    DELETE = "delete", _("Message deleted")
    WARN = "warn", _("Warning")
    MUTE = "mute", _("Chat ban")
    BAN = "ban", _("Ban")
    RENAME = "rename", _("Name taken away")


class Report(models.Model):
    """One thing for staff to look at: a message, a title, a player at a table, or a member."""

    subject = models.ForeignKey(Member, models.CASCADE, null=True, related_name="reports")
    former = models.ForeignKey(FormerMember, models.CASCADE, null=True, related_name="reports")
    about = models.CharField(max_length=50)  # names the thing, so that complaints of it merge
    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, related_name="reports")
    table = models.ForeignKey("game.Table", models.CASCADE, null=True, related_name="reports")
    match = models.ForeignKey("game.Match", models.CASCADE, null=True, related_name="+")
    # A name that the subject gave to something, as it was then, and that thing's path.
    title = models.TextField(blank=True)
    title_url = models.TextField(blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)  # blank while open
    closed_at = models.DateTimeField(null=True)
    sanction = models.OneToOneField(Sanction, models.SET_NULL, null=True, related_name="report")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("subject", "about"), condition=Q(closed_at=None), name="one_open_report"
            ),
            models.CheckConstraint(
                condition=Q(subject=None) ^ Q(former=None), name="report_has_one_subject"
            ),
        )
        indexes = (models.Index(fields=("closed_at", "id"), name="report_queue"),)
        permissions = (("moderate", "Can moderate chat and members"),)

    def __str__(self) -> str:
        return f"{self.accused}: {self.about}"

    @property
    def accused(self) -> Member | FormerMember:
        accused = self.subject or self.former
        assert accused is not None
        return accused


class Complaint(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="complaints", db_index=False)
    # Null for the site's own, and once the member is gone.
    reporter = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="complaints")
    by_filter = models.BooleanField(default=False)  # or by another of the site's own checks
    ground = models.CharField(max_length=10, choices=Ground)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("report", "reporter"), name="one_complaint_each"),
        )

    def __str__(self) -> str:
        return f"{self.ground} in {self.report}"


# The chat that a report is judged by.


class KeptLine(models.Model):
    """A copy of a reported member's line, made when they deleted their account, and their chat."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="kept_lines")
    number = models.BigIntegerField()  # the line's key, and so its place in the conversation
    is_reported = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=ChatLine.Kind)
    text = models.TextField()  # as it was typed
    aside = models.BooleanField(default=False)
    said_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.kind} at {self.said_at}"

    @property
    def shown(self) -> str:
        return put_into_words(self.kind, self.text, "", None, None)


def around_line(lines: ChatLineQuerySet, table_id: int, number: int) -> list[ChatLine]:
    return _around(_said_at(lines, table_id), Q(pk__lte=number))


def around_report(lines: ChatLineQuerySet, report: Report) -> list[ChatLine]:
    """What was said around the reported line, or else around the times of the complaints."""
    if report.table_id is None:
        if isinstance(report.accused, FormerMember):
            return []
        said = lines.filter(member=report.accused)
    elif number := report.line_id or _kept_number(report):
        return around_line(lines, report.table_id, number)
    else:
        said = _said_at(lines, report.table_id)
    found = {line.pk: line for at in _times(report) for line in _around(said, Q(said_at__lte=at))}
    return [found[number] for number in sorted(found)]


def _kept_number(report: Report) -> int | None:
    return next((kept.number for kept in report.kept_lines.all() if kept.is_reported), None)


def _times(report: Report) -> Iterator[datetime]:
    first, *later = sorted({complaint.made_at for complaint in report.complaints.all()})
    yield first
    yield from later[-LATER_COMPLAINTS:]


def _said_at(lines: ChatLineQuerySet, table_id: int) -> ChatLineQuerySet:
    """By members; the table's own lines would crowd them out."""
    return lines.filter(table=table_id, member__isnull=False)


def _around(said: ChatLineQuerySet, so_far: Q) -> list[ChatLine]:
    later = said.exclude(so_far).select_related("member").order_by("pk")[:LINES_AFTER]
    return [*said.filter(so_far).latest_lines(LINES_BEFORE + 1), *later]
