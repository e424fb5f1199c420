from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.forms import BooleanField, CharField, CheckboxInput, Form, HiddenInput, TextInput
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts import addresses, language, names
from accounts.actions import addresses as address_actions
from accounts.actions import former, guests
from accounts.guests import is_guest
from accounts.models import Member


class AddressField(CharField):
    def __init__(self) -> None:
        # As type=email, a browser would refuse İrem@… itself, and turn gmaıl.com into punycode.
        hints = {"inputmode": "email", "autocapitalize": "none", "spellcheck": "false"}
        widget = TextInput({"autocomplete": "email", **hints})
        super().__init__(label=_("E-mail address"), max_length=254, widget=widget)

    def to_python(self, value: Any) -> str:
        return addresses.plain(super().to_python(value) or "")


class WithAddress(Form):
    """Turkish letters in an address are nearly always a slip, so the person is asked."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = AddressField()
        self.fields["spelled_so"] = BooleanField(
            label=_("My address really has these letters"), required=False, widget=HiddenInput
        )
        if "username" in self.fields:
            self.order_fields(["username", "email", "spelled_so"])

    def checked_address(self) -> str:
        address: str = self.cleaned_data["email"]
        meant = addresses.probably_meant(address)
        validate_email(meant)
        if not addresses.can_be_mailed(meant):
            raise ValidationError(_("Enter a valid email address."))
        if meant == address:
            return address
        if addresses.can_be_mailed(address):  # Only its domain has them, as a few do.
            self.fields["spelled_so"].widget = CheckboxInput()
            if self["spelled_so"].data or Member.objects.at_address(address):
                return address
        question = _("That address has Turkish letters in it. Did you mean %(address)s?")
        raise ValidationError(question, params={"address": meant})


def _confirmation_is_required() -> bool:
    return bool(settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory")


class LoginForm(forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or e-mail address")
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")
        self.fields["password"].help_text = ""  # The page has this link, with `next` kept.

    def clean_login(self) -> str:
        """allauth gets the name as it was registered, so all its spellings share a rate limit."""
        login: str = super().clean_login()
        if "@" in login:
            typed = addresses.plain(login)
            return typed if Member.objects.at_address(typed) else addresses.probably_meant(typed)
        signing_up = Member.objects.looking_like(login).filter(is_guest=True)
        member = (Member.objects.named(login) or signing_up).first()
        return member.username if member else login

    def user_credentials(self) -> dict[str, str]:
        """allauth tries a name as an address too. Given as one, it must be confirmed first.

        For a new address that would be a circle, since its link asks for a login.
        """
        credentials: dict[str, str] = super().user_credentials()
        credentials.pop("email", None)
        return credentials


class ShortPasswordHelp(Form):
    """One line, in place of Django's list of every validator."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and hard to guess.")


class ChangePasswordForm(ShortPasswordHelp, forms.ChangePasswordForm):
    pass


class ResetPasswordForm(WithAddress, forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """allauth would also send a link to an address that a member has only asked for."""
        address = self.checked_address()
        self.users = list(Member.objects.at_address(address).filter(is_active=True))
        return address


class ResetPasswordKeyForm(ShortPasswordHelp, forms.ResetPasswordKeyForm):
    def save(self) -> None:
        """The link went to the member's own address, and so confirms it."""
        super().save()
        adapter, member = get_adapter(), self.user
        adapter.forget_failed_logins(member)
        if not settings.SENDS_MAIL:  # Staff handed it out.
            return
        address = EmailAddress.objects.get_or_create(user=member, email=member.email)[0]
        if not address.verified:
            address.user = member
            adapter.confirm_email(adapter.request, address)


class ChangeAddressForm(WithAddress, forms.AddEmailForm):
    def clean_email(self) -> str:
        address = self.checked_address()
        if address == self.user.email:
            raise get_adapter().validation_error("duplicate_email")
        # With a mail server, no form gives away who is a member: the address gets a note instead.
        is_barred = not settings.SENDS_MAIL and former.is_another_spelling(address, self.user.pk)
        if is_barred or (Member.objects.at_address(address) and not _confirmation_is_required()):
            raise get_adapter().validation_error("email_taken")
        return address

    def save(self, request: HttpRequest) -> EmailAddress:
        if not settings.SENDS_MAIL:  # No link could confirm it, so their word is taken.
            messages.success(request, _("Your address is changed."))
            return address_actions.replace(self.user, self.cleaned_data["email"])
        address = address_actions.ask_for(self.user, self.cleaned_data["email"])
        get_adapter().send_link(address)
        return address


class CorrectAddressForm(WithAddress):
    """For one who cannot log in until they have confirmed it."""

    def clean_email(self) -> str:
        return self.checked_address()


class SignupForm(WithAddress, ShortPasswordHelp, forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Player name")
        self.fields["username"].validators = []  # Ours say what is wrong in the site's own words.
        self.fields["username"].help_text = _(
            "Others see it at the table. %(min)d to %(max)d characters; Turkish letters are fine."
        ) % {"min": names.MIN_LENGTH, "max": names.MAX_LENGTH}

    def clean_email(self) -> str:
        address, adapter = self.checked_address(), get_adapter()
        holders = Member.objects.at_address(address)
        if is_guest(adapter.request):  # who may be filling in the form again
            holders = holders.exclude(pk=adapter.request.user.pk)
        self.account_already_exists = holders.exists() or former.is_another_spelling(address)
        if self.account_already_exists and not _confirmation_is_required():
            raise adapter.validation_error("email_taken")
        return address

    def try_save(self, request: HttpRequest) -> tuple[Member | None, HttpResponse | None]:
        try:
            member, response = super().try_save(request)
        except IntegrityError:
            # Someone took the name after it was checked; often the same person's double tap.
            self.add_error("username", get_adapter().validation_error("username_taken"))
            return None, render(request, "account/signup.html", {"form": self})
        return member, response

    def save(self, request: HttpRequest) -> Member:
        """A guest's own row becomes the member's, once the address is confirmed if it must be."""
        name, address = self.cleaned_data["username"], self.cleaned_data["email"]
        password = make_password(self.cleaned_data["password1"])  # slow, so before any lock
        with transaction.atomic():
            own_row = Member.objects.filter(pk=request.user.pk or 0, is_guest=True)
            if member := own_row.select_for_update(no_key=True).first():
                member.wanted_name = name
            else:
                member = Member(username=name)
            member.password = password
            member.language = language.chosen_in(request) or member.language
            member.save()
            address_actions.replace(member, address)
            if not _confirmation_is_required():
                guests.make_member(member.pk)
        member.refresh_from_db()
        if member == request.user:
            auth.update_session_auth_hash(request, member)
            rotate_token(request)
        return member
