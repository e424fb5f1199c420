"""Codes by e-mail. Unlike a link, a code is typed into the browser that asked for it."""

from typing import Any

from allauth.account import forms
from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailConfirmation
from allauth.account.stages import EmailVerificationStage, LoginStageController
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.actions import addresses
from accounts.forms import WithAddress
from accounts.models import Member
from accounts.rate_limits import MINUTE, RateLimit
from accounts.views import leading_on, onward

_TRIES_AT_AN_ADDRESS = RateLimit("address_code", 10, 10 * MINUTE)


class CodeForm(forms.ConfirmLoginCodeForm):
    def clean_code(self) -> str:
        """allauth forgives case and plain spaces. A mail app adds other spaces and dashes."""
        self.cleaned_data["code"] = "".join(filter(str.isalnum, self.cleaned_data["code"]))
        return str(super().clean_code())


class RequestLoginCodeForm(WithAddress, forms.RequestLoginCodeForm):
    def clean_email(self) -> str:
        self.cleaned_data["email"] = self.checked_address()
        return str(super().clean_email())


class ConfirmLoginCodeView(allauth.ConfirmLoginCodeView):
    def form_valid(self, form: CodeForm) -> Any:
        member = self.stage.login.user
        # allauth also sends a code to an address that a member has only asked for.
        if self.stage.login.email != member.email:
            messages.error(self.request, _("No member has this e-mail address."))
            return self.stage.abort()
        if not member.has_confirmed_address and member != auth.get_user(self.request):
            if member.has_usable_password():  # A stranger may have chosen it.
                messages.info(self.request, _("You can choose a new password in your settings."))
            addresses.forget_password(member)
        if not get_adapter().accept_mailbox(member):
            return self.stage.abort()
        return super().form_valid(form)


@require_POST
def confirm_address(request: HttpRequest) -> HttpResponse:
    """By the code that came with the link: a newcomer's first address, or a member's new one."""
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    # A sign-up with another member's address has no account behind it, and must look the same.
    member: Any = stage.login.user if stage else request.user
    if not stage and not member.is_authenticated:
        messages.info(request, _("That took too long. Log in to go on."))
        return redirect(leading_on(request, "account_login"))

    errors = get_adapter().error_messages
    if not _TRIES_AT_AN_ADDRESS.take(member.email if member else stage and stage.login.email):
        messages.error(request, errors["too_many_login_attempts"])
    elif (mailed := _typed_code(request, member)) is None:
        messages.error(request, errors["incorrect_code"])
    elif mailed.email_address.verified or mailed.confirm(request):  # The link may have been first.
        member.refresh_from_db()
        return stage.exit() if stage else onward(request)
    is_newcomer = stage or member.is_guest
    page = "account_email_verification_sent" if is_newcomer else "account_email"
    return redirect(leading_on(request, page))


def _typed_code(request: HttpRequest, member: Member | None) -> EmailConfirmation | None:
    live = EmailConfirmation.objects.exclude(EmailConfirmation.objects.expired_q())
    theirs = live.filter(email_address__user=member)
    return next((each for each in theirs if CodeForm(request.POST, code=each.key).is_valid()), None)
