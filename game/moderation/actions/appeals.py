"""A member appeals a sanction once, and a moderator who did not give it answers."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.actions import members
from accounts.actions import staff as deeds
from accounts.models import Appeal, Deed, Member, Sanction
from game.moderation.actions import verdicts
from game.moderation.refusals import ModerationReason
from game.refusals import RefusedError


@transaction.atomic
def appeal(member: Member, sanction_id: int, text: str) -> None:
    """Against a sanction of their own, or of their bot account's."""
    wanted = Sanction.objects.answered_for_by(member).filter(pk=sanction_id)
    members.lock_any(member, *Member.objects.filter(pk__in=wanted.values("member")))
    sanction = wanted.first()
    if sanction is None or not sanction.can_be_appealed:
        raise RefusedError(ModerationReason.NO_APPEAL)
    Appeal.objects.create(sanction=sanction, text=text)


def is_for_another(staff: Member, sanction: Sanction) -> bool:
    """Whoever gave a sanction answers its appeal only if nobody else could."""
    if sanction.given_by_id != staff.pk:
        return False
    others = moderators().exclude(pk=staff.pk)
    return any(deeds.has_authority(other, sanction.holder) for other in others)


def moderators() -> QuerySet[Member]:
    bans = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN)
    return Member.objects.with_perm("game.moderate").exclude(pk__in=bans.values("member"))


@transaction.atomic
def answer(staff: Member, appeal: Appeal, reason: str, *, granted: bool) -> None:
    sanction = appeal.sanction
    verdicts.take_charge(staff, sanction.holder)
    if is_for_another(staff, sanction):
        raise RefusedError(ModerationReason.OWN_SANCTION)
    if not Appeal.objects.waiting().contains(appeal):
        raise RefusedError(ModerationReason.ALREADY_DONE)
    deed = Deed.GRANT if granted else Deed.REJECT
    deeds.log(staff, deed, sanction.holder, f"#{sanction.pk}", reason)
    if granted:
        verdicts.lift(staff, sanction, reason)
    else:
        verdicts.close_appeal(sanction, reason, granted=False)
