"""Passkeys, by allauth's WebAuthn. One is a way in for a player, and a second factor for staff."""

from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, SiteSettings


def wants_second_factor(member: Member) -> bool:
    """A player who has lost the phone with their passkey must still get in by their other ways."""
    apps = Authenticator.objects.filter(user=member, type=Authenticator.Type.TOTP)
    return member.has_rights or bool(apps.exists())


class SecondFactorStage(AuthenticateStage):
    def handle(self) -> tuple[HttpResponse | None, bool]:
        if self.login.user and wants_second_factor(self.login.user):
            return super().handle()  # type: ignore[no-any-return]
        return None, True


class MFAAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code or passkey is not right."),
    }

    def get_totp_issuer(self) -> str:
        return SiteSettings.cached().name

    def get_totp_label(self, user: Member) -> str:
        return user.username

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": SiteSettings.cached().name}

    def get_public_key_credential_user_entity(self, user: Member) -> dict[str, Any]:
        name = user.wanted_name or user.username
        entity = super().get_public_key_credential_user_entity(user)
        return {**entity, "name": name, "display_name": name}
