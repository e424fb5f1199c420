"""What moderators do. Each deed is logged, and reaches every open socket at once."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.actions import members
from accounts.actions import staff as deeds
from accounts.models import Deed, Member, Sanction
from game.actions import announce
from game.actions.tables import departure
from game.models import ChatLine, Report, Verdict
from game.wording import sayings
from game.wording.refusals import RefusedError, TableReason


@transaction.atomic
def judge(
    staff: Member, report: Report, verdict: str, reason: str, duration: timedelta | None = None
) -> None:
    """Closes the report. Any verdict but a dismissal also deletes the message that it is about."""
    _take_charge(staff, report.subject)
    if verdict == Verdict.DELETE and report.line is None:
        raise RefusedError(TableReason.NOTHING_TO_REPORT)
    still_open = Report.objects.filter(pk=report.pk, closed_at=None)
    if not still_open.update(verdict=verdict, closed_at=timezone.now()):
        raise RefusedError(TableReason.ALREADY_JUDGED)
    if verdict == Verdict.DISMISS:
        deeds.log(staff, Deed.DISMISS, report.subject, f"#{report.pk}", reason)
        return
    was_shown = report.line is not None and _take_down(staff, report.line, reason)
    if verdict != Verdict.DELETE:
        sanction(staff, report.subject, verdict, reason, duration)
    elif was_shown:
        _tell_of_deletion(report.subject, reason)
    else:  # The log must still show who closed the report.
        deeds.log(staff, Deed.DELETE, report.subject, f"#{report.line_id}", reason)


@transaction.atomic
def reopen(staff: Member, report: Report) -> None:
    """Only the report: a sanction or a deletion is lifted by itself."""
    _take_charge(staff, report.subject)
    if report.subject.reports.filter(about=report.about, closed_at=None).exists():
        raise RefusedError(TableReason.ALREADY_OPEN)
    Report.objects.filter(pk=report.pk).update(verdict="", closed_at=None)
    deeds.log(staff, Deed.REOPEN, report.subject, f"#{report.pk}")


@transaction.atomic
def sanction(
    staff: Member, member: Member, kind: str, reason: str, duration: timedelta | None
) -> None:
    """The member's other reports stay open: each is about something that nobody has read yet."""
    _take_charge(staff, member)
    deeds.sanction(staff, member, kind, reason, duration)
    announce.member_changed(member)
    if kind == Sanction.Kind.BAN:
        departure.vacate_seat(member)


@transaction.atomic
def lift(staff: Member, sanction: Sanction) -> None:
    if not deeds.lift(staff, sanction):
        raise RefusedError(TableReason.ALREADY_DONE)
    announce.member_changed(sanction.member)


@transaction.atomic
def delete_line(staff: Member, line: ChatLine, reason: str) -> None:
    """Staff still see it, until chat of its age is purged."""
    if not _take_down(staff, line, reason):
        raise RefusedError(TableReason.ALREADY_DONE)
    assert line.member is not None
    _tell_of_deletion(line.member, reason)


@transaction.atomic
def restore_line(staff: Member, line: ChatLine) -> None:
    if not (notice := _set_deleted(staff, line, deleted=False)):
        raise RefusedError(TableReason.ALREADY_DONE)
    deeds.log(staff, Deed.RESTORE, line.member, f"#{line.pk}")
    announce.chat_changed(line.table, [line])
    announce.chat_changed(line.table, [notice])


def _take_down(staff: Member, line: ChatLine, reason: str) -> bool:
    """False if it had been deleted already."""
    if notice := _set_deleted(staff, line, deleted=True):
        deeds.log(staff, Deed.DELETE, line.member, f"#{line.pk}", reason)
        announce.chat_changed(line.table, [notice], deleted=[line.pk])
    return notice is not None


def _tell_of_deletion(member: Member, reason: str) -> None:
    member.sanctions.create(kind=Sanction.Kind.DELETION, reason=reason)
    announce.member_changed(member)


def _set_deleted(staff: Member, line: ChatLine, *, deleted: bool) -> ChatLine | None:
    """Gives the table's line about it, by which a socket that missed the change is found out."""
    assert line.member is not None, "the table's own lines are not moderated"
    _take_charge(staff, line.member)
    if not ChatLine.objects.filter(pk=line.pk, deleted=not deleted).update(deleted=deleted):
        return None
    event = sayings.MESSAGE_DELETED if deleted else sayings.MESSAGE_RESTORED
    return line.table.lines.create(kind=ChatLine.Kind.EVENT, text=event, aside=line.aside)


def _take_charge(staff: Member, member: Member) -> None:
    deeds.require_authority(staff, member)
    if not members.lock_any(member):
        raise RefusedError(TableReason.NOTHING_TO_REPORT)
