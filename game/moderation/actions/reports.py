"""Filing a report. Its subject's row is the lock for their reports."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.actions import members
from accounts.models import Member
from accounts.models.words import word_filter
from game.chat.models import ChatLine
from game.matches.models import Match
from game.moderation.models import Complaint, Ground, Report
from game.moderation.refusals import ModerationReason
from game.refusals import RefusedError
from game.tables.models import Table

COMPLAINTS_IN_AN_HOUR = 10


def report_line(reporter: Member, table_id: int, line_id: int, ground: str) -> None:
    line = ChatLine.objects.filter(pk=line_id, table=table_id).select_related("member").first()
    if line is None or line.member is None:
        raise RefusedError(ModerationReason.NOTHING_TO_REPORT)
    _complain(reporter, _about_line(line), ground)


def report_player(reporter: Member, table_id: int, name: str, ground: str) -> None:
    table = Table.objects.get(pk=table_id)
    subject = Member.objects.named(name).first()
    if subject is None or not (
        table.seats.filter(member=subject).exists()
        or subject.played.filter(match=table.match_id).exists()
    ):
        raise RefusedError(ModerationReason.NOTHING_TO_REPORT)
    about = f"table:{table.pk}:{table.match_id}"
    _complain(
        reporter, Report(subject=subject, about=about, table=table, match=table.match), ground
    )


def report_member(reporter: Member, subject: Member, ground: str) -> None:
    _complain(reporter, Report(subject=subject, about="member"), ground)


def report_title(reporter: Member, owner: Member, title: str, url: str) -> None:
    """Of the name that `owner` gave to something, such as a club, whose path is `url`."""
    _complain(reporter, _about_title(owner, title, url), Ground.ABUSE)


def file_title(owner: Member, title: str, url: str) -> None:
    """As `report_title`, by the word filter. The caller holds the owner's lock."""
    report = _opened(_about_title(owner, title, url))
    report.complaints.get_or_create(by_filter=True, ground=Ground.ABUSE)


def _about_title(owner: Member, title: str, url: str) -> Report:
    about = f"title:{hashlib.sha256(f'{url} {title}'.encode()).hexdigest()[:40]}"
    return Report(subject=owner, about=about, title=title, title_url=url)


def file_for_site(subject: Member, about: str, ground: str, match: Match | None = None) -> Report:
    """What the site has noticed by itself. The caller holds the subject's lock."""
    table_id = match.table_id if match else None
    report = _opened(Report(subject=subject, about=about, match=match, table_id=table_id))
    if not report.complaints.filter(by_filter=True).exists():
        report.complaints.create(by_filter=True, ground=ground)
    return report


def file_for_filter(line: ChatLine) -> None:
    _opened(_about_line(line)).complaints.create(by_filter=True, ground=Ground.ABUSE)


def screen_name(member: Member) -> None:
    """Sign-up refuses a name that is plainly abuse. One that may be is left to staff."""
    if word_filter().suspects_name(member.username):
        file_for_site(member, "member", Ground.ABUSE)


def _about_line(line: ChatLine) -> Report:
    assert line.member_id is not None
    return Report(
        subject_id=line.member_id,
        about=f"line:{line.pk}",
        line=line,
        table_id=line.table_id,
        match_id=line.match_id,
    )


@transaction.atomic
def _complain(reporter: Member, draft: Report, ground: str) -> None:
    """Returns only if a report about it is open, with this member's complaint in it."""
    assert draft.subject is not None
    if reporter == draft.subject or not members.lock(reporter, draft.subject):
        raise RefusedError(ModerationReason.NOTHING_TO_REPORT)
    own = Complaint.objects.filter(reporter=reporter)
    same = own.filter(report__subject=draft.subject, report__about=draft.about)
    if same.filter(report__closed_at=None).exists():
        return
    # A message that was judged on a ground stays judged, but a member may offend again.
    if draft.line and same.filter(ground=ground).exists():
        raise RefusedError(ModerationReason.ALREADY_REVIEWED)
    if own.filter(made_at__gt=timezone.now() - timedelta(hours=1)).count() >= COMPLAINTS_IN_AN_HOUR:
        raise RefusedError(ModerationReason.TOO_MANY_REPORTS, most=COMPLAINTS_IN_AN_HOUR)
    _opened(draft).complaints.create(reporter=reporter, ground=ground)


def _opened(draft: Report) -> Report:
    same = Report.objects.filter(subject=draft.subject_id, about=draft.about, closed_at=None)
    if report := same.first():
        return report
    draft.save()
    return draft
