"""Giving and lifting sanctions. The caller holds the lock of whom they are about."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.actions.staff import log, require_authority
from accounts.models import Deed, FormerMember, Member, Sanction


@transaction.atomic
def give(
    staff: Member,
    holder: Member | FormerMember,
    kind: str,
    reason: str,
    duration: timedelta | None = None,
    **names: str,
) -> Sanction:
    """A ban ends every login. Without a duration, a mute or a ban is for good."""
    require_authority(staff, holder)
    until = timezone.now() + duration if duration and kind in Sanction.BANS else None
    given = holder.sanctions.create(kind=kind, reason=reason, until=until, given_by=staff, **names)
    if kind in Sanction.BANS:
        keep_longest(holder, kind)
        given.refresh_from_db(fields=["is_absorbed"])
    if kind == Sanction.Kind.BAN:
        Member.objects.filter(pk=holder.pk).update(logins_ended=F("logins_ended") + 1)
    ends = f" → {timezone.localtime(until):%Y-%m-%d %H:%M}" if until else ""
    log(staff, Deed(kind), holder, f"#{given.pk}{ends}", reason)
    return given


def keep_longest(holder: Member | FormerMember, kind: str) -> None:
    """It absorbs the others of its kind, so that lifting it uncovers none."""
    shorter = list(holder.sanctions.running().filter(kind=kind).values_list("pk", flat=True))[1:]
    Sanction.objects.filter(pk__in=shorter).update(is_absorbed=True)


@transaction.atomic
def lift(staff: Member, sanction: Sanction) -> bool:
    """False if it had been lifted already."""
    require_authority(staff, sanction.holder)
    lifted = Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(
        lifted_at=timezone.now()
    )
    if lifted:
        log(staff, Deed.LIFT, sanction.holder, f"#{sanction.pk}")
    return bool(lifted)
