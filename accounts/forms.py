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

from accounts import addresses, language, names, ways
from accounts.actions import addresses as address_actions
from accounts.actions import former, guests
from accounts.guests import is_guest, log_in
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


class WithNewPassword(Form):
    """It is typed once, since a button shows it. A program may still send it twice."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and hard to guess.")
        if "password2" not in self.data:
            del self.fields["password2"]


class ChangePasswordForm(WithNewPassword, forms.ChangePasswordForm):
    pass


class SetPasswordForm(WithNewPassword, forms.SetPasswordForm):
    pass


class ResetPasswordForm(WithAddress, forms.ResetPasswordForm):
    def clean_email(self) -> str:
        """allauth would also send a link to an address that a member has only asked for."""
        address = self.checked_address()
        self.users = list(Member.objects.at_address(address).filter(is_active=True))
        return address


class ResetPasswordKeyForm(WithNewPassword, forms.ResetPasswordKeyForm):
    def save(self) -> None:
        super().save()
        get_adapter().forget_failed_logins(self.user)
        if settings.SENDS_MAIL:  # Otherwise staff handed the link out.
            get_adapter().accept_mailbox(self.user)


class ChangeAddressForm(WithAddress, forms.AddEmailForm):
    def clean_email(self) -> str:
        address = self.checked_address()
        if address == self.user.email:
            raise get_adapter().validation_error("duplicate_email")
        # With a mail server, no form gives away who is a member: the address gets a note instead.
        is_barred = not settings.SENDS_MAIL and former.is_another_spelling(address, self.user.pk)
        is_held = not ways.confirmation_is_required() and Member.objects.at_address(address)
        if is_barred or is_held:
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


class Newcomer(WithAddress):
    """What every way of signing up asks for. It goes before one of allauth's sign-up forms."""

    page: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Player name")
        self.fields["username"].validators = []  # Ours say what is wrong in the site's own words.
        self.fields["username"].help_text = _(
            "Others see it at the table. %(min)d to %(max)d characters; Turkish letters are fine."
        ) % {"min": names.MIN_LENGTH, "max": names.MAX_LENGTH}

    def clean_username(self) -> str:
        typed, adapter = self.cleaned_data["username"], get_adapter()
        try:
            return str(adapter.clean_username(typed))
        except ValidationError as refusal:
            if (suggestion := adapter.suggest_name(typed)) is None:
                raise
            self.data = {**{name: self.data[name] for name in self.data}, "username": suggestion}
            offer = _("How about %(name)s? We have filled it in for you.") % {"name": suggestion}
            raise ValidationError([refusal, offer]) from None

    def clean_email(self) -> str:
        address, adapter = self.checked_address(), get_adapter()
        holders = Member.objects.at_address(address)
        if is_guest(adapter.request):  # who may be filling in the form again
            holders = holders.exclude(pk=adapter.request.user.pk)
        self.account_already_exists = holders.exists() or former.is_another_spelling(address)
        if self.account_already_exists and not ways.confirmation_is_required():
            raise adapter.validation_error("email_taken")
        return address

    def try_save(self, request: HttpRequest) -> tuple[Member | None, HttpResponse | None]:
        try:
            member, response = super().try_save(request)  # type: ignore[misc]
        except IntegrityError:
            # Someone took the name after it was checked; often the same person's double tap.
            self.add_error("username", get_adapter().validation_error("username_taken"))
            return None, render(request, self.page, {"form": self})
        return member, response

    def save(self, request: HttpRequest) -> Member:
        """A guest's own row becomes the member's, once nothing more is awaited."""
        name = self.cleaned_data["username"]
        password = make_password(self.cleaned_data.get("password1") or None)  # slow, so first
        with transaction.atomic():
            own_row = Member.objects.filter(pk=request.user.pk or 0, is_guest=True)
            if member := own_row.select_for_update(no_key=True).first():
                member.wanted_name = name
                address_actions.unlink_accounts(member)  # of an earlier try
            else:
                member = Member(username=name)
            member.password = password
            member.language = language.chosen_in(request) or member.language
            member.save()
            self.complete(member)
        member.refresh_from_db()
        if member == request.user:
            auth.update_session_auth_hash(request, member)
            rotate_token(request)
        return member

    def complete(self, member: Member) -> None:
        """Inside the transaction: the address, and whatever else this way brings."""
        raise NotImplementedError


class SignupForm(Newcomer, WithNewPassword, forms.SignupForm):
    """With a password, or else a passkey if that button was pressed, or else only a code."""

    page = "account/signup.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].required = False
        self.fields["password1"].widget.render_value = True
        wants_passkey = "passkey" in self.data and not self.data.get("password1")
        self.by_passkey = wants_passkey and ways.passkeys_work(get_adapter().request)

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        if not (password or self.by_passkey or ways.confirmation_is_required()):
            raise ValidationError(_("Choose a password."))
        return password

    def save(self, request: HttpRequest) -> Member:
        """Where no code can let them back in, they are a guest until the passkey is made."""
        if self.by_passkey and not ways.confirmation_is_required() and not is_guest(request):
            log_in(request, guests.create(language.chosen_in(request)))
        return super().save(request)

    def complete(self, member: Member) -> None:
        address_actions.replace(member, self.cleaned_data["email"])
        if not (ways.confirmation_is_required() or self.by_passkey):
            guests.make_member(member.pk)
