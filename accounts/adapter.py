import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.middleware import ban_page
from accounts.models import Member
from accounts.models.words import word_filter

_WRONG_LOGIN = _("That name, e-mail address or password is not right.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": _("That name is taken. Please choose another."),
        "username_password_mismatch": _WRONG_LOGIN,
        "email_password_mismatch": _WRONG_LOGIN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Some keyboards send ş as an s and a cedilla.
        username = unicodedata.normalize("NFC", username)
        names.validate_spelling(username)
        names.validate_not_reserved(username)
        if word_filter().rejects_name(username):
            raise ValidationError(_("That name is not fit for the table. Please choose another."))
        if not shallow and Member.objects.looking_like(username).exists():
            raise self.validation_error("username_taken")
        return username

    def pre_login(self, request: HttpRequest, user: Member, **kwargs: Any) -> HttpResponse | None:
        """Every way in comes by here: a password, a reset and a confirmation link."""
        if ban := user.sanctions.ban():
            return ban_page(request, ban)
        response: HttpResponse | None = super().pre_login(request, user, **kwargs)
        return response

    def post_login(self, request: HttpRequest, user: Member, **kwargs: Any) -> HttpResponse:
        """Pages and sockets read the language from its cookie, so a new device is given one."""
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if user.language:
            name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
            response.set_cookie(name, user.language, max_age=age)
        return response

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's has the Host header in it, so each made-up port would get its own tries."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def send_notification_mail(
        self,
        template_prefix: str,
        user: Member,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        if template_prefix != "account/email/email_deleted":  # Only a change that was called off.
            context = {"user": user, **(context or {})}
            super().send_notification_mail(template_prefix, user, context, email)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return self._leading_on(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return self._leading_on(super().get_reset_password_from_key_url(key))

    def _leading_on(self, url: str) -> str:
        """An invitation to a table survives a mail app that opens links in its own browser."""
        destination = get_next_redirect_url(self.request)
        return f"{url}?{urlencode({'next': destination})}" if destination else url
