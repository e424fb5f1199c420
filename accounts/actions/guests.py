import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import names
from accounts.actions import members
from accounts.models import Member
from accounts.signals import guest_logged_in, signed_up

KEPT_FOR = timedelta(days=30)
# A browser that reaches its table is seen within seconds.
KEPT_IF_NEVER_SEEN = timedelta(hours=1)

_DIGITS = (4, 5, 6, 9, 12)  # A number that is taken is followed by a longer one.


def create(language: str = "") -> Member:
    for digits in _DIGITS[:-1]:
        try:
            return _create(digits, language)
        except IntegrityError:
            continue
    return _create(_DIGITS[-1], language)


def _create(digits: int, language: str) -> Member:
    name = f"{names.GUEST}{secrets.randbelow(10**digits):0{digits}}"
    return Member.objects.create_user(name, is_guest=True, language=language)


@transaction.atomic
def make_member(member_id: int) -> None:
    """A guest who has signed up takes their own name. The row stays, and all that hangs on it."""
    signing_up = Member.objects.filter(pk=member_id, is_guest=True).exclude(wanted_name="")
    if member := signing_up.select_for_update(no_key=True).first():
        member.username, member.wanted_name, member.is_guest = member.wanted_name, "", False
        member.save(update_fields=("username", "wanted_name", "is_guest"))
        signed_up.send(Member, member=member)


@transaction.atomic
def log_in_as(guest: Member, member: Member) -> None:
    """What waits for the guest may pass to the member."""
    if members.lock_any(guest, member):
        guest_logged_in.send(Member, guest=guest, member=member)


def forgotten() -> QuerySet[Member]:
    now = timezone.now()
    never_seen = Q(seen_at=None, date_joined__lt=now - KEPT_IF_NEVER_SEEN)
    long_gone = Q(seen_at__lt=now - KEPT_FOR)
    return Member.objects.filter(never_seen | long_gone, is_guest=True, wanted_name="")
