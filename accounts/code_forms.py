"""allauth's forms for the code of an authenticator app, or a recovery code."""

from typing import Any

from allauth.mfa.base import forms as logging_in
from allauth.mfa.totp import forms as setting_up
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.rate_limits import MINUTE, RateLimit

# allauth would count them with wrong passwords, which our settings limit only by address.
_WRONG_CODES = RateLimit("wrong_code", 5, 15 * MINUTE)


class _CodeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Apps show a code in two groups, and people type it so."""
        return "".join((super().to_python(value) or "").replace("-", "").split())


class _CodeForm(forms.Form):
    user: Member

    code = _CodeField(
        label=_("Code"),
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def clean_code(self) -> Any:
        if not _WRONG_CODES.take(self.user.pk):
            raise forms.ValidationError(_("Too many wrong codes. Try again in 15 minutes."))
        code = super().clean_code()  # type: ignore[misc]
        _WRONG_CODES.give_back(self.user.pk)
        return code


class AuthenticateForm(_CodeForm, logging_in.AuthenticateForm):
    pass


class ReauthenticateForm(_CodeForm, logging_in.ReauthenticateForm):
    pass


class ActivateTOTPForm(_CodeForm, setting_up.ActivateTOTPForm):
    pass
