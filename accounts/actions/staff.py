"""What staff do to members and to the word filter. Each deed is logged in its own transaction."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Deed, FilteredWord, Member, Sanction, StaffAction


def log(
    staff: Member | None, deed: Deed, member: Member | None, detail: object = "", reason: str = ""
) -> None:
    StaffAction.objects.create(
        staff=staff, deed=deed, member=member, detail=str(detail), reason=reason
    )


def require_authority(staff: Member, member: Member) -> None:
    if not staff.may_judge(member):
        raise PermissionDenied


@transaction.atomic
def sanction(
    staff: Member, member: Member, kind: str, reason: str, duration: timedelta | None
) -> None:
    """A ban ends every login. Without a duration, a mute or a ban is for good."""
    require_authority(staff, member)
    until = timezone.now() + duration if duration and kind != Sanction.Kind.WARNING else None
    given = Sanction.objects.create(member=member, kind=kind, reason=reason, until=until)
    if kind == Sanction.Kind.BAN:
        Member.objects.filter(pk=member.pk).update(logins_ended=F("logins_ended") + 1)
    ends = f" → {timezone.localtime(until):%Y-%m-%d %H:%M}" if until else ""
    log(staff, Deed(kind), member, f"#{given.pk}{ends}", reason)


@transaction.atomic
def lift(staff: Member, sanction: Sanction) -> None:
    require_authority(staff, sanction.member)
    if Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now()):
        log(staff, Deed.LIFT, sanction.member, f"#{sanction.pk}")


@transaction.atomic
def list_word(staff: Member, word: str, reach: str) -> None:
    FilteredWord.objects.update_or_create(word=word, defaults={"reach": reach})
    log(staff, Deed.LIST_WORD, None, f"{word} ({reach})")


@transaction.atomic
def unlist_word(staff: Member, listed: FilteredWord) -> None:
    if FilteredWord.objects.filter(pk=listed.pk).delete()[0]:
        log(staff, Deed.UNLIST_WORD, None, f"{listed.word} ({listed.reach})")


@transaction.atomic
def set_membership(member: Member, group: Group, *, belongs: bool) -> None:
    """From the server's command line."""
    if belongs:
        member.groups.add(group)
    else:
        member.groups.remove(group)
    log(None, Deed.RIGHTS, member, f"{'+' if belongs else '−'}{group.name}")
