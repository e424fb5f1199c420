"""Passkeys, by allauth's WebAuthn. One is a way in for a player, and a second factor for staff."""

import struct
from functools import cached_property
from typing import Any

from allauth.account.stages import LoginStageController
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.webauthn import forms, views
from allauth.mfa.webauthn.stages import PasskeySignupStage
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.actions import guests
from accounts.guests import as_visitor
from accounts.models import Member, SiteSettings
from accounts.ways import ONLY_WAY, confirmation_is_required, has_only_one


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

    def generate_authenticator_name(self, user: Member, type: str) -> str:  # noqa: A002
        return str(_("Passkey"))

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": SiteSettings.cached().name}

    def get_public_key_credential_user_entity(self, user: Member) -> dict[str, Any]:
        name = user.wanted_name or user.username
        entity = super().get_public_key_credential_user_entity(user)
        return {**entity, "name": name, "display_name": name}


class _WithCredential(Form):
    def full_clean(self) -> None:
        """Reading a malformed credential fails in more ways than allauth expects."""
        try:
            super().full_clean()
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error):
            self.add_error("credential", MFAAdapter.error_messages["incorrect_code"])


class AddForm(_WithCredential, forms.AddWebAuthnForm):
    pass


class SignupForm(_WithCredential, forms.SignupWebAuthnForm):
    pass


class LoginForm(_WithCredential, forms.LoginWebAuthnForm):
    pass


class AuthenticateForm(_WithCredential, forms.AuthenticateWebAuthnForm):
    pass


class ReauthenticateForm(_WithCredential, forms.ReauthenticateWebAuthnForm):
    pass


def sign_up(request: HttpRequest) -> HttpResponse:
    """The last step of a sign-up. A guest's browser is logged in already."""
    if not LoginStageController.enter(request, PasskeySignupStage.key):
        return redirect("account_signup")
    with as_visitor(request):
        return _SignupView.as_view()(request)  # type: ignore[no-any-return]


class _SignupView(views.SignupWebAuthnView):
    @cached_property
    def stage(self) -> Any:
        return LoginStageController.enter(self.request, PasskeySignupStage.key)

    def post(self, request: HttpRequest) -> Any:
        if "skip" in request.POST and confirmation_is_required():  # Codes will let them in.
            return self.stage.exit()
        return super().post(request)

    def form_valid(self, form: Any) -> Any:
        guests.make_member(self.stage.login.user.pk)
        return super().form_valid(form)


class AddView(views.AddWebAuthnView):
    def get_success_url(self) -> Any:
        """allauth goes on to the recovery codes, which only a second factor needs."""
        if wants_second_factor(self.request.user):
            return super().get_success_url()
        return reverse("mfa_list_webauthn")


class RemoveView(views.RemoveWebAuthnView):
    def form_valid(self, form: Any) -> Any:
        if has_only_one(self.request.user):
            messages.error(self.request, ONLY_WAY)
            return redirect("mfa_list_webauthn")
        return super().form_valid(form)
