"""allauth's views, where they must know of guests or of an address that is not confirmed yet."""

from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.stages import EmailVerificationStage, LoginStageController
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.actions import addresses, members
from accounts.forms import CorrectAddressForm
from accounts.guests import is_guest, visitor_becomes_guest
from accounts.models import Member, SiteSettings
from accounts.rate_limits import MINUTE, RateLimit, View, by_address
from accounts.signals import signing_up


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view sets the cookie. A member's choice is also kept, for their other devices."""
    response = i18n.set_language(request)
    chosen = request.POST.get("language", "")
    if request.user.is_authenticated and chosen in dict(settings.LANGUAGES):
        members.choose_language(request.user, chosen)
    return response


def needs_mail(view: View) -> View:
    """A site that sends no mail says so, in place of a page that would promise a link."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        if settings.SENDS_MAIL:
            return view(request)
        return render(request, "account/no_mail.html", {"operator": SiteSettings.cached().operator})

    return answer


@require_POST
@visitor_becomes_guest(when=lambda request: True)
def enter_as_guest(request: HttpRequest) -> HttpResponse:
    return onward(request)


class ForVisitorsAndGuests:
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not request.user.is_guest:
            return onward(request)
        if is_guest(request):
            signing_up.send(Member, guest=request.user)
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class LoginView(ForVisitorsAndGuests, allauth.LoginView):
    pass


class SignupView(ForVisitorsAndGuests, allauth.SignupView):
    pass


class PasswordResetView(allauth.PasswordResetView):
    def get_success_url(self) -> Any:
        """allauth would go to `next` now, without a word of the mail."""
        return self.passthrough_next_url(reverse("account_reset_password_done"))


class EmailView(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Asked to send a link again, allauth says nothing when it is too soon."""
        if "action_send" not in request.POST:
            return super().post(request, *args, **kwargs)
        for address in EmailAddress.objects.filter(user=request.user, verified=False):
            if address.email == request.POST.get("email", "").lower():
                get_adapter().send_link(address)
        return redirect(self.get_success_url())


class ConfirmEmailView(allauth.ConfirmEmailView):
    def get_object(self, queryset: Any = None) -> Any:
        """A new address takes the member's login too, or a mistyped one gives the account away."""
        confirmation = super().get_object(queryset)
        address = confirmation.email_address
        if address.email != address.user.email and self.request.user != address.user:
            self.logout_other_user(confirmation)
            messages.info(self.request, _("Log in to confirm your new address."))
            raise ImmediateHttpResponse(redirect_to_login(self.request.get_full_path()))
        return confirmation

    def logout_other_user(self, confirmation: Any) -> None:
        """Not a guest, who would lose their matches by opening a link."""
        if not is_guest(self.request):
            super().logout_other_user(confirmation)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@RateLimit("correct_address", 20, MINUTE).on_posts(by_address)
def awaiting_confirmation(request: HttpRequest) -> HttpResponse:
    """After a sign-up: the link can be sent again, or to a corrected address."""
    if request.user.is_authenticated and not request.user.is_guest:
        return onward(request)
    member, address = _who_is_waiting(request)
    posted = request.POST if request.method == "POST" else None
    form = CorrectAddressForm(posted, initial={"email": address})
    if not form.is_valid():
        context = {"form": form, "email": address, "has_none": member and not address}
        return render(request, "account/verification_sent.html", context)

    if member is None:
        messages.info(request, _("Log in to correct your address, or sign up again."))
        return redirect_to_login(get_next_redirect_url(request) or reverse("home"))
    wanted = form.cleaned_data["email"]
    same = EmailAddress.objects.filter(user=member, email=wanted, primary=True).first()
    get_adapter().send_link(same or addresses.replace(member, wanted))
    return redirect(request.get_full_path())


def _who_is_waiting(request: HttpRequest) -> tuple[Member | None, str]:
    """Who has just given their password, or a guest who has signed up; and their address.

    A sign-up with another member's address has no account behind it, and must look the same.
    """
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    member = stage.login.user if stage else request.user
    if isinstance(member, Member) and (stage or member.email) and not member.has_confirmed_address:
        return member, member.email
    return None, (stage and stage.login.email) or ""


def onward(request: HttpRequest) -> HttpResponse:
    return redirect(get_next_redirect_url(request) or "home")


def leading_on(request: HttpRequest, route: str) -> str:
    return str(passthrough_next_redirect_url(request, reverse(route), REDIRECT_FIELD_NAME))
