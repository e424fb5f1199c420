"""What moderators do. Each deed is logged, and reaches every open socket at once."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.actions import former, mail, members, sanctions
from accounts.actions import staff as deeds
from accounts.models import Appeal, Deed, FormerMember, Member, Sanction
from accounts.signals import banned
from game.chat import sayings
from game.chat.models import ChatLine
from game.inbox import actions as inbox
from game.inbox.notices import NoticeKind
from game.matches.actions import settle
from game.matches.models import Match
from game.moderation import notices
from game.moderation.actions import names
from game.moderation.models import Report, Verdict
from game.moderation.refusals import ModerationReason
from game.refusals import RefusedError
from game.signals import line_moderated
from game.sockets import announce
from game.tables.actions import departure, seating
from ledger.actions import wallets


@transaction.atomic
def judge(
    staff: Member, report: Report, verdict: str, reason: str, duration: timedelta | None = None
) -> Sanction | None:
    """Closes the report. Any verdict but a dismissal also deletes the message that it is about."""
    accused = report.accused
    take_charge(staff, accused)
    if verdict == Verdict.DELETE and report.line is None:
        raise RefusedError(ModerationReason.NOTHING_TO_REPORT)
    stored = Report.objects.filter(pk=report.pk)
    if not stored.filter(closed_at=None).update(verdict=verdict, closed_at=timezone.now()):
        raise RefusedError(ModerationReason.ALREADY_JUDGED)
    _tell_reporters(report, verdict)
    if verdict == Verdict.DISMISS:
        deeds.log(staff, Deed.DISMISS, accused, f"#{report.pk}", reason)
        return None
    was_shown = report.line is not None and _take_down(staff, report.line, reason)
    if verdict != Verdict.DELETE:
        given = sanction(staff, accused, verdict, reason, duration)
        stored.update(sanction=given)
        return given
    if was_shown and report.subject:
        _tell_of_deletion(report.subject, reason)
    else:  # The log must still show who closed the report.
        deeds.log(staff, Deed.DELETE, accused, f"#{report.line_id}", reason)
    return None


def _tell_reporters(report: Report, verdict: str) -> None:
    content = notices.ReportDismissed() if verdict == Verdict.DISMISS else notices.ReportUpheld()
    for reporter in Member.objects.filter(complaints__report=report):
        inbox.notify(reporter, content, about=str(report.pk))


@transaction.atomic
def reopen(staff: Member, report: Report) -> None:
    """Only the report: a sanction or a deletion is lifted by itself."""
    take_charge(staff, report.accused)
    if report.accused.reports.filter(about=report.about, closed_at=None).exists():
        raise RefusedError(ModerationReason.ALREADY_OPEN)
    Report.objects.filter(pk=report.pk).update(verdict="", closed_at=None)
    deeds.log(staff, Deed.REOPEN, report.accused, f"#{report.pk}")


@transaction.atomic
def sanction(
    staff: Member,
    member: Member | FormerMember,
    kind: str,
    reason: str,
    duration: timedelta | None,
) -> Sanction:
    """The member's other reports stay open: each is about something that nobody has read yet."""
    take_charge(staff, member)
    if kind != Sanction.Kind.RENAME:
        given = sanctions.give(staff, member, kind, reason, duration)
    elif isinstance(member, FormerMember):
        raise RefusedError(ModerationReason.NO_OWN_NAME)
    else:
        given = names.take_away(staff, member, reason)
    if isinstance(member, Member):
        enforce(member)
        if member.is_bot_account:
            _notify(member, notices.BotAccountSanctioned(kind), given)
    return given


def enforce(member: Member) -> None:
    """Their sanctions have changed: their open tables hear of it, and a ban takes their seat."""
    announce.member_changed(member)
    if member.sanctions.ban():
        banned.send(Member, member=member)
        departure.vacate_seat(member)
        seating.leave_queues(member)


@transaction.atomic
def lift(staff: Member, sanction: Sanction, answer: str = "") -> None:
    """That also grants an appeal that is waiting, and gives back a name."""
    take_charge(staff, sanction.holder)
    member = sanction.member
    if member and sanction.kind == Sanction.Kind.RENAME:
        names.give_back(member, sanction)
    if not sanctions.lift(staff, sanction):
        raise RefusedError(ModerationReason.ALREADY_DONE)
    if not close_appeal(sanction, answer, granted=True) and member:
        _notify(
            member, notices.SanctionLifted(sanction.kind, bool(sanction.in_its_place())), sanction
        )
        _mail(member, "account/email/sanction_lifted", sanction)
    if member:
        announce.member_changed(member)


def close_appeal(sanction: Sanction, answer: str, *, granted: bool) -> bool:
    """False if none was waiting."""
    waiting = Appeal.objects.waiting().filter(sanction=sanction)
    if not waiting.update(answered_at=timezone.now(), granted=granted, answer=answer):
        return False
    if member := sanction.member:
        another_holds = granted and bool(sanction.in_its_place())
        _notify(member, notices.AppealAnswered(granted, another_holds), sanction)
        _mail(member, "account/email/appeal_answered", sanction, granted=granted, answer=answer)
    return True


def _notify(member: Member, content: NoticeKind, sanction: Sanction) -> None:
    """Of a bot account's, its owner is told, under its name."""
    sender = member if member.is_bot_account else None
    inbox.notify(
        member.person, content, about=str(sanction.pk), url=reverse("sanctions"), sender=sender
    )


def _mail(member: Member, template_prefix: str, sanction: Sanction, **context: object) -> None:
    """To one who may be unable to log in and read the inbox. It says how they stand now."""
    ban = member.sanctions.ban()
    if ban or sanction.kind in (Sanction.Kind.BAN, Sanction.Kind.RENAME):
        mail.tell(member, template_prefix, sanction=sanction, ban=ban, **context)


@transaction.atomic
def delete_line(staff: Member, line: ChatLine, reason: str) -> None:
    """Staff still see it, until chat of its age is purged."""
    if not _take_down(staff, line, reason):
        raise RefusedError(ModerationReason.ALREADY_DONE)
    assert line.member is not None
    _tell_of_deletion(line.member, reason)


@transaction.atomic
def restore_line(staff: Member, line: ChatLine) -> None:
    if not (notice := _set_deleted(staff, line, deleted=False)):
        raise RefusedError(ModerationReason.ALREADY_DONE)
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
    take_charge(staff, line.member)
    if not ChatLine.objects.filter(pk=line.pk, deleted=not deleted).update(deleted=deleted):
        return None
    line.deleted = deleted
    line_moderated.send(ChatLine, line=line)
    event = sayings.MESSAGE_DELETED if deleted else sayings.MESSAGE_RESTORED
    return line.table.lines.create(kind=ChatLine.Kind.EVENT, text=event, aside=line.aside)


def take_charge(staff: Member, member: Member | FormerMember) -> None:
    """Locks whom a deed is about."""
    deeds.require_authority(staff, member)
    if not (members.lock_any(member) if isinstance(member, Member) else former.lock(member)):
        raise RefusedError(ModerationReason.NOTHING_TO_REPORT)


# What staff do with gold. Moderators may not: each of these has a permission of its own.


@transaction.atomic
def adjust_wallet(
    staff: Member, member: Member, amount: int, reason: str, request_id: UUID
) -> None:
    if wallets.adjust(member, amount, reason, request_id):
        deeds.log(staff, Deed.ADJUST, member, f"{amount:+}", reason)


@transaction.atomic
def cancel_match(staff: Member, match: Match, reason: str) -> None:
    settle.cancel(match.pk)
    deeds.log(staff, Deed.CANCEL, None, match.code, reason)
