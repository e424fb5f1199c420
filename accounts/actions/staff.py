"""What staff do to members and to the word filter. Each deed is logged in its own transaction."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.abuse import Reach
from accounts.models import Deed, FilteredWord, Member, Sanction, StaffAction


class AlreadyListedError(Exception):
    def __init__(self, listed: FilteredWord) -> None:
        super().__init__(listed.word)
        self.listed = listed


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
    until = timezone.now() + duration if duration and kind not in Sanction.NOTICES else None
    given = Sanction.objects.create(member=member, kind=kind, reason=reason, until=until)
    if kind == Sanction.Kind.BAN:
        Member.objects.filter(pk=member.pk).update(logins_ended=F("logins_ended") + 1)
    ends = f" → {timezone.localtime(until):%Y-%m-%d %H:%M}" if until else ""
    log(staff, Deed(kind), member, f"#{given.pk}{ends}", reason)


@transaction.atomic
def lift(staff: Member, sanction: Sanction) -> bool:
    """False if it had been lifted already."""
    require_authority(staff, sanction.member)
    lifted = Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(
        lifted_at=timezone.now()
    )
    if lifted:
        log(staff, Deed.LIFT, sanction.member, f"#{sanction.pk}")
    return bool(lifted)


@transaction.atomic
def list_word(staff: Member, word: str, reach: str) -> None:
    """Adding never weakens the filter: a listed word can only be given a wider reach."""
    rows = FilteredWord.objects.select_for_update()
    listed, is_new = rows.get_or_create(word=word, defaults={"reach": reach})
    if not is_new:
        if not Reach(reach).is_wider_than(Reach(listed.reach)):
            raise AlreadyListedError(listed)
        rows.filter(pk=listed.pk).update(reach=reach)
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
