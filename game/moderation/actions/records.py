"""A member's reports and their evidence, when the account is deleted and if they come back."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from accounts import budget
from accounts.actions import addresses
from accounts.actions import former as former_members
from accounts.models import FormerMember, Member
from accounts.models.former import RECORD_KEPT_FOR
from game.chat.models import ChatLine
from game.moderation.models import KeptLine, Report, Verdict, around_report


def keep(member: Member) -> None:
    """Just before the member's deletion, under its locks."""
    member = Member.objects.get(pk=member.pk)  # as they are now, under the lock
    if member.is_guest or addresses.abandoned_sign_ups().contains(member):
        return  # Nothing would tell us that they had come back, and nobody knows them by name.
    former_members.hold_name(member.username)
    lately = Q(closed_at=None) | Q(closed_at__gt=timezone.now() - RECORD_KEPT_FOR)
    reports = member.reports.filter(lately).exclude(verdict=Verdict.DISMISS)
    if former := former_members.keep_record(member, is_reported=reports.exists()):
        for report in reports.prefetch_related("complaints", "kept_lines"):
            _copy_lines(member, report)
        reports.update(subject=None, former=former)


def _copy_lines(member: Member, report: Report) -> None:
    KeptLine.objects.bulk_create(
        KeptLine(
            report=report,
            number=line.pk,
            is_reported=line.pk == report.line_id,
            kind=line.kind,
            text=line.unmasked or line.text,
            aside=line.aside,
            said_at=line.said_at,
        )
        for line in around_report(ChatLine.objects.all(), report)
        if line.member_id == member.pk
    )


def hand_back(member: Member, former: FormerMember) -> None:
    taken = set(member.reports.filter(closed_at=None).values_list("about", flat=True))
    for report in former.reports.filter(closed_at=None, about__in=taken):
        # Only one about a thing can be open, and each has its own evidence.
        Report.objects.filter(pk=report.pk).update(about=f"report:{report.pk}")
    former.reports.update(subject=member, former=None)


def purge() -> None:
    """A kept line lasts no longer than chat does."""
    former_members.purge()
    cutoff = timezone.now() - timedelta(days=settings.CHAT_RETENTION_DAYS)
    budget.delete(KeptLine.objects.filter(said_at__lt=cutoff, report__closed_at__isnull=False))
