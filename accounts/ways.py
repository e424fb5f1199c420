"""The ways of logging in: which a site offers, and which a member has."""

from ipaddress import ip_address

from allauth.mfa.models import Authenticator
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _

from accounts.models import Member

ONLY_WAY = _("That is your only way to log in. Add another one first.")


def confirmation_is_required() -> bool:
    """It is on a site that has a mail server, and only there are codes offered."""
    return bool(settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory")


def passkeys_work(request: HttpRequest) -> bool:
    """A browser makes one only for a domain's name, and only over HTTPS or on localhost."""
    host = split_domain_port(request.get_host())[0]
    try:
        ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or host == "localhost"
    return False


def passkeys_of(member: Member) -> QuerySet[Authenticator]:
    keys = Authenticator.objects.filter(user=member, type=Authenticator.Type.WEBAUTHN)
    return keys.order_by("pk")  # type: ignore[no-any-return]


def linked_accounts_of(member: Member) -> QuerySet[SocialAccount]:
    """Not those of a provider that the operator has since taken away."""
    offered = [provider.sub_id for provider in get_adapter().list_providers(None)]
    linked = SocialAccount.objects.filter(user=member, provider__in=offered)
    return linked.order_by("pk")  # type: ignore[no-any-return]


def has_only_one(member: Member) -> bool:
    """Then removing it would lock them out."""
    by_mail = settings.SENDS_MAIL and bool(member.email)
    others = passkeys_of(member).count() + linked_accounts_of(member).count()
    return member.has_usable_password() + by_mail + others <= 1
