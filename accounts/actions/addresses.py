"""A member's own address is `Member.email`. Another waits beside it, until it is confirmed."""

from datetime import datetime, timedelta

from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import budget, ways
from accounts.actions import members
from accounts.models import Member


@transaction.atomic
def ask_for(member: Member, address: str) -> EmailAddress:
    """Their own address stays until this one is confirmed."""
    if not member.email:
        return replace(member, address)
    members.lock_any(member)
    EmailAddress.objects.filter(user=member, verified=False).exclude(email=member.email).delete()
    note_asking(member)
    return EmailAddress.objects.create(user=member, email=address)


@transaction.atomic
def replace(member: Member, address: str, *, verified: bool = False) -> EmailAddress:
    """For one who has no confirmed address. The links sent to the old one stop working."""
    member.email = address
    member.save(update_fields=("email",))
    EmailAddress.objects.filter(user=member).delete()
    note_asking(member)
    return EmailAddress.objects.create(user=member, email=address, primary=True, verified=verified)


@transaction.atomic
def code_for(address: EmailAddress, new_code: str) -> str:
    """Typed in place of opening the link. A second mail has the first one's, so either will do."""
    members.lock_any(address.user)
    codes = EmailConfirmation.objects.filter(email_address=address)
    codes.filter(EmailConfirmation.objects.expired_q()).delete()
    code = codes.first() or EmailConfirmation(email_address=address, key=new_code)
    code.sent = timezone.now()
    code.save()
    return str(code.key)


def forget_password(member: Member) -> None:
    """This also ends their logins."""
    member.set_unusable_password()
    member.save(update_fields=("password",))


def unlink_accounts(member: Member) -> None:
    SocialAccount.objects.filter(user=member).delete()


def is_proved(member: Member) -> bool:
    """A site without a mail server can only take their word for it."""
    return not ways.confirmation_is_required() or member.has_confirmed_address


def note_asking(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(address_asked_at=timezone.now())


def lapse() -> None:
    """Once the last link has expired, a change of address is off, and so is a guest's sign-up."""
    late = Member.objects.filter(address_asked_at__lt=_oldest_live_link())
    budget.delete(EmailAddress.objects.filter(user__in=late, verified=False, primary=False))
    budget.delete(EmailConfirmation.objects.all_expired())
    signing_up = late.filter(is_guest=True).exclude(wanted_name="")
    for member_id in list(signing_up.values_list("pk", flat=True)):
        with transaction.atomic():
            if guest := signing_up.select_for_update(no_key=True).filter(pk=member_id).first():
                # The password stays, since changing it would end the guest's only login.
                guest.wanted_name = guest.email = ""
                guest.save(update_fields=("wanted_name", "email"))
                EmailAddress.objects.filter(user=guest).delete()
                unlink_accounts(guest)
        budget.rest()


def abandoned_sign_ups() -> QuerySet[Member]:
    """Never confirmed, and so never let in."""
    if not ways.confirmation_is_required():
        return Member.objects.none()
    never_in = Member.objects.filter(last_login=None, address_asked_at__lt=_oldest_live_link())
    ordinary = never_in.filter(is_guest=False, is_staff=False, is_superuser=False, groups=None)
    return ordinary.exclude(emailaddress__verified=True)


def _oldest_live_link() -> datetime:
    return timezone.now() - timedelta(days=settings.ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS)
