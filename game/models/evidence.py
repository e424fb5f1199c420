"""The chat that a report is judged by."""

from collections.abc import Iterator
from datetime import datetime

from django.db import models
from django.db.models import Q

from accounts.models import FormerMember
from game.models.chat import ChatLine, ChatLineQuerySet, put_into_words
from game.models.reports import Report

LINES_BEFORE = 6
LINES_AFTER = 3
# Complaints merge, and may be days apart: the first is shown, and this many of the latest.
LATER_COMPLAINTS = 2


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
