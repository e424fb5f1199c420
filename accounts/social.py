"""Logging in with an account at Google, Apple or another OpenID provider."""

import logging
from functools import wraps
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms, views
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from requests import RequestException

from accounts import addresses, ways
from accounts.actions import addresses as address_actions
from accounts.actions import guests
from accounts.forms import Newcomer
from accounts.guests import guest_as_visitor
from accounts.models import Member
from accounts.rate_limits import View
from accounts.views import ForVisitorsAndGuests

logger = logging.getLogger(__name__)


def _verified_address(login: SocialLogin) -> str:
    """The provider's word that the address is theirs. Without it, anyone may have typed it."""
    verified = (each.email for each in login.email_addresses if each.verified)
    return addresses.plain(next(verified, ""))


class SocialAccountAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """Of all that a provider tells, only the address is kept."""
        sociallogin.user.email = addresses.plain(data.get("email") or "")
        sociallogin.account.extra_data = {"email": sociallogin.user.email}
        return sociallogin.user

    def authenticate_by_email(self, sociallogin: SocialLogin) -> tuple[Member, str] | None:
        """An address opens an account only if both the provider and this site have confirmed it."""
        if sociallogin.state.get("process") == "connect":
            return None
        member = Member.objects.at_address(_verified_address(sociallogin)).first()
        return (member, member.email) if member and member.has_confirmed_address else None

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        if error != AuthError.CANCELLED:
            _tell_of_failure(request, exception)
        onward = (extra_context or {}).get("state", {}).get("next")
        if request.user.is_authenticated and not request.user.is_guest:
            raise ImmediateHttpResponse(redirect("socialaccount_connections"))
        query = {"next": onward} if onward else {}
        raise ImmediateHttpResponse(redirect(reverse("account_login", query=query)))


def _tell_of_failure(request: HttpRequest, cause: Exception | None) -> None:
    if cause:
        logger.warning("A login provider failed: %s", cause)
    messages.error(request, _("Logging in with that account did not work. Please try again."))


def at_provider(view: View) -> View:
    """For allauth's views that talk to a provider, which may not be set up, or may be down."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: str) -> HttpResponse:
        offered = [provider.sub_id for provider in get_adapter().list_providers(request)]
        if kwargs.get("provider_id", "apple") not in offered:
            raise Http404
        try:
            return view(request, **kwargs)
        except RequestException as error:
            _tell_of_failure(request, error)
            return redirect("account_login")

    return guest_as_visitor(answer)


class SignupForm(Newcomer, forms.SignupForm):
    page = "socialaccount/signup.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if verified := _verified_address(self.sociallogin):
            self.initial["email"] = verified
            self.fields["email"].disabled = True

    def complete(self, member: Member) -> None:
        is_verified = self.fields["email"].disabled
        address_actions.replace(member, self.cleaned_data["email"], verified=is_verified)
        self.sociallogin.user = self.sociallogin.account.user = member
        self.sociallogin.account.save()
        if is_verified or not ways.confirmation_is_required():
            guests.make_member(member.pk)


class SignupView(ForVisitorsAndGuests, views.SignupView):
    pass


class DisconnectForm(forms.DisconnectForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.accounts = self.fields["account"].queryset = ways.linked_accounts_of(self.request.user)

    def clean(self) -> None:
        """allauth would ask for a password, where a code or a passkey is enough."""
        if ways.has_only_one(self.request.user):
            raise ValidationError(ways.ONLY_WAY)
