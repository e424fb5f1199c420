"""Staff take an abusive name away, and its member chooses another. The caller holds their lock."""

import itertools
import secrets

from django.db import IntegrityError, transaction

from accounts.actions import former, mail, sanctions
from accounts.models import BotAccount, HeldName, Member, Sanction
from accounts.models.bot_accounts import LABEL, plain_name

STAND_IN = "Oyuncu"  # with a number, in every language


def take_away(staff: Member, member: Member, reason: str) -> Sanction:
    old_name = member.username
    stem = LABEL + STAND_IN if member.is_bot_account else STAND_IN
    for digits in itertools.count(5):  # A number that is taken is followed by a longer one.
        if set_name(member, f"{stem}{secrets.randbelow(10**digits):0{digits}}"):
            break
    former.hold_name(old_name)
    mail.tell(member, "account/email/renamed", reason=reason)  # They may log in by their name.
    return sanctions.give(
        staff, member, Sanction.Kind.RENAME, reason, old_name=old_name, new_name=member.username
    )


def release(name: str) -> None:
    HeldName.objects.looking_like(name).delete()


def has_stand_in(member: Member) -> bool:
    return member.sanctions.filter(new_name=member.username, lifted_at=None).exists()


def may_choose(member: Member) -> bool:
    """While they go by the name that a sanction left them with, and so once."""
    return member.sanctions.filter(new_name=member.username).exists()


def freed_name(member: Member) -> str:
    """The one that staff have given back to a member who had chosen another. Blank if none."""
    lifted = member.sanctions.filter(new_name=member.username, lifted_at__isnull=False).first()
    return lifted.old_name if lifted else ""


def allow_choice(member: Member, taken: Sanction) -> None:
    Sanction.objects.filter(pk=taken.pk).update(new_name=member.username)


def set_name(member: Member, name: str) -> bool:
    """False if another member has it."""
    renamed = Member.objects.get(pk=member.pk)
    renamed.username = name
    try:
        with transaction.atomic():
            renamed.save(update_fields=("username",))
            if member.is_bot_account:
                BotAccount.objects.filter(member=member).update(plain_name=plain_name(name))
    except IntegrityError:
        return False
    member.refresh_from_db()
    return True
