from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Member


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or e-mail address")
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")
        self.fields["password"].help_text = ""  # The page has this link, with `next` kept.

    def clean_login(self) -> str:
        """allauth gets the name as it was registered, so all its spellings share a rate limit."""
        login: str = super().clean_login()
        mailbox, at, domain = login.partition("@")
        if at:  # A Turkish keyboard capitalises ipek@… as İpek@…
            return f"{names.name_key(mailbox)}@{domain}"
        member = Member.objects.named(login).first()
        return member.username if member else login


class ShortPasswordHelp(Form):
    """One line, in place of Django's list of every validator."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and hard to guess.")


class ChangePasswordForm(ShortPasswordHelp, forms.ChangePasswordForm):
    pass


class ResetPasswordForm(forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """allauth would also send a link to an address that a member has only asked for."""
        address: str = super().clean_email()
        self.users = list(Member.objects.at_address(address).filter(is_active=True))
        return address


class ResetPasswordKeyForm(ShortPasswordHelp, forms.ResetPasswordKeyForm):
    pass


class SignupForm(ShortPasswordHelp, forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Player name")
        self.fields["username"].help_text = _(
            "Others see it at the table. %(min)d to %(max)d characters; Turkish letters are fine."
        ) % {"min": names.MIN_LENGTH, "max": names.MAX_LENGTH}

    def try_save(self, request: HttpRequest) -> tuple[Member | None, HttpResponse | None]:
        try:
            member, response = super().try_save(request)
        except IntegrityError:
            # Someone took the name after it was checked; often the same person's double tap.
            self.add_error("username", get_adapter().validation_error("username_taken"))
            return None, render(request, "account/signup.html", {"form": self})
        return member, response
