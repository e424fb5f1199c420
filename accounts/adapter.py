import random
import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language_from_request, gettext
from django.utils.translation import gettext_lazy as _

from accounts import devices, language, names
from accounts.actions import addresses, former, guests, mail, members
from accounts.banned import ban_page, give_pass
from accounts.guests import is_guest
from accounts.models import HeldName, Member, SiteSettings
from accounts.models.words import word_filter
from accounts.passkeys import wants_second_factor
from accounts.rate_limits import MINUTE, RateLimit

_WRONG_LOGIN = _("That name, e-mail address or password is not right.")
_NOTICES = ("account/email/password_changed", "account/email/password_reset", "mfa/email/")
_CHANGES_OF_WAYS = ("account/email/password_set", "mfa/email/webauthn_", "socialaccount/email/")
_WAYS_TO_SHOW_IT_IS_YOU = {
    "reauthenticate": _("Use my password"),
    "mfa_reauthenticate:webauthn": _("Use a passkey"),
    "mfa_reauthenticate": _("Use my authenticator app or a recovery code"),
    "reauthenticate_by_code": _("Mail me a code"),
}
# allauth's own count has the Host header in its key, so each made-up port would get its own tries.
_WRONG_PASSWORDS = RateLimit("wrong_password", 5, 5 * MINUTE)
_MAILS_TO_AN_ADDRESS = RateLimit("confirmation_mail", 1, 3 * MINUTE)


def _whose_tries(request: HttpRequest, credentials: dict[str, Any]) -> str:
    login = str(credentials.get("email", credentials.get("username", ""))).lower()
    member = (Member.objects.named(login) or Member.objects.at_address(login)).first()
    mark = member and devices.mark_for(request, member)
    return f"device:{mark}" if mark else f"login:{login}"


def _turn_away_if_banned(request: HttpRequest, member: Member) -> HttpResponse | None:
    if (ban := member.sanctions.ban()) is None:
        return None
    request.user = auth.get_user(request)
    if request.user.is_authenticated:  # as a guest, or one who has just signed up
        auth.logout(request)
    give_pass(request, member)
    return ban_page(request, ban)


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": _("That name is taken, or looks just like one that is. Choose another."),
        "username_password_mismatch": _WRONG_LOGIN,
        "email_password_mismatch": _WRONG_LOGIN,
        "email_taken": _("Another member has this address."),
        "duplicate_email": _("That is your address already."),
        "incorrect_code": _("That code is not right."),
        "incorrect_password": _("That password is not right."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Some keyboards send ş as an s and a cedilla.
        username = unicodedata.normalize("NFC", username)
        names.validate_spelling(username)
        names.validate_not_reserved(username)
        if word_filter().rejects_name(username):
            raise ValidationError(_("That name is not fit for the table. Please choose another."))
        holders = Member.objects.looking_like(username)
        if self.request and is_guest(self.request):  # who may be filling in the form again
            holders = holders.exclude(pk=self.request.user.pk)
        if not shallow and (holders.exists() or HeldName.objects.looking_like(username).exists()):
            raise self.validation_error("username_taken")
        return username

    def suggest_name(self, refused: str) -> str | None:
        """None for abuse or a title, which a number would not mend."""
        stem = names.respelled(refused)
        numbers = random.sample(range(2, 1000), 5)
        numbered = [f"{stem[: names.MAX_LENGTH - 3]}{number}" for number in numbers]
        if self._is_allowed(stem, shallow=True):
            return next(filter(self._is_allowed, [stem, *numbered]), None)
        return None

    def _is_allowed(self, name: str, shallow: bool = False) -> bool:
        try:
            self.clean_username(name, shallow)
        except ValidationError:
            return False
        return True

    # Logging in

    def pre_login(self, request: HttpRequest, user: Member, **kwargs: Any) -> HttpResponse | None:
        """Every way in comes by here, once it has been shown who they are."""
        members.note_browser_language(user, get_language_from_request(request))
        former.take_back(user)
        return _turn_away_if_banned(request, user) or super().pre_login(request, user, **kwargs)

    def get_login_stages(self) -> list[str]:
        return [
            "allauth.account.stages.LoginByCodeStage",
            "allauth.account.stages.EmailVerificationStage",
            "accounts.passkeys.SecondFactorStage",
            "allauth.mfa.webauthn.stages.PasskeySignupStage",
        ]

    def login(self, request: HttpRequest, user: Member) -> None:
        # An address that was confirmed on the way here may have brought a former member's ban.
        if refusal := _turn_away_if_banned(request, user):
            raise ImmediateHttpResponse(refusal)
        request.user = auth.get_user(request)  # A guest may have been passed off as a visitor.
        if request.user.is_authenticated and request.user.is_guest and request.user != user:
            guests.log_in_as(request.user, user)
            auth.logout(request)  # which frees the guest's seat
        super().login(request, user)

    def post_login(self, request: HttpRequest, user: Member, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **kwargs)
        if user.language:
            language.set_cookie(response, user.language)
        return response

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """A try counts before it is judged, so that many at once get no more."""
        super().pre_authenticate(request, **credentials)
        if not _WRONG_PASSWORDS.take(_whose_tries(request, credentials)):
            raise self.validation_error("too_many_login_attempts")

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Member | None:
        member: Member | None = super().authenticate(request, **credentials)
        if member:
            _WRONG_PASSWORDS.give_back(_whose_tries(request, credentials))
        return member

    def forget_failed_logins(self, member: Member) -> None:
        for login in (member.username, member.email):
            _WRONG_PASSWORDS.clear(f"login:{login.lower()}")
            _WRONG_PASSWORDS.clear(_whose_tries(self.request, {"username": login}))

    def get_reauthentication_methods(self, user: Member) -> list[dict[str, Any]]:
        usable = {method["id"]: method for method in super().get_reauthentication_methods(user)}
        if not settings.SENDS_MAIL:
            usable.pop("reauthenticate_by_code", None)
        if "mfa_reauthenticate" in usable and not wants_second_factor(user):
            del usable["mfa_reauthenticate"]  # They have never been shown their recovery codes.
        ours = _WAYS_TO_SHOW_IT_IS_YOU.items()
        return [usable[key] | {"description": label} for key, label in ours if key in usable]

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """A member with only a linked account, on a site without mail, has nothing to be asked."""
        can_be_asked = self.get_reauthentication_methods(self.request.user)
        return bool(can_be_asked and super().is_reauthentication_required(**kwargs))

    # Addresses

    def accept_mailbox(self, member: Member) -> bool:
        """Someone has come in by a mail to the member's address, and so confirms it."""
        address = EmailAddress.objects.get_or_create(user=member, email=member.email)[0]
        if address.verified:
            return True
        addresses.unlink_accounts(member)  # A stranger may have signed up with this address.
        address.user = member
        return self.confirm_email(self.request, address)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        member = email_address.user
        if former.is_another_spelling(email_address.email, member.pk):
            messages.error(request, self.error_messages["email_taken"])
            return False
        earlier = member.email if member.has_confirmed_address else None
        with transaction.atomic():
            if not super().confirm_email(request, email_address):
                return False
            guests.make_member(member.pk)
        member.refresh_from_db()
        former.take_back(member)
        if earlier:
            context = {"user": member, "to_email": member.email}
            self.send_mail("account/email/email_changed", earlier, context)
        return True

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        return bool(email_address.email != email_address.user.email)

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        """Asked at a login. allauth's own limit would skip the mail without a word."""
        return self._may_mail(email_address)

    def send_link(self, address: EmailAddress) -> None:
        if settings.SENDS_MAIL and self._may_mail(address):
            address.send_confirmation(self.request)
            sent = "account/messages/email_confirmation_sent.txt"
            self.add_message(self.request, messages.INFO, sent, {"email": address.email})

    def _may_mail(self, address: EmailAddress) -> bool:
        if _MAILS_TO_AN_ADDRESS.take(address.email):
            return True
        news = gettext("We wrote to %(email)s just now. You can ask again in three minutes.")
        messages.warning(self.request, news % {"email": address.email})
        return False

    # Mail

    def format_email_subject(self, subject: str) -> str:
        return f"{SiteSettings.cached().name}: {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        links = {key: self._leading_on(url) for key, url in context.items() if key.endswith("_url")}
        mail.post(self.render_mail(template_prefix, email, {"email": email, **context, **links}))

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """An address that is another's gets a note. The asker is not told whose it is, nor they."""
        address = emailconfirmation.email_address
        addresses.note_asking(address.user)
        is_barred = former.is_another_spelling(address.email, address.user.pk)
        if address.can_set_verified() and not is_barred:
            context = {
                "user": address.user,
                "code": addresses.code_for(address, self.generate_email_verification_code()),
                "activate_url": self.get_email_confirmation_url(request, emailconfirmation),
            }
            self.send_mail("account/email/email_confirmation", address.email, context)
        else:
            super().send_account_already_exists_mail(address.email)

    def send_account_already_exists_mail(self, email: str) -> None:
        if _MAILS_TO_AN_ADDRESS.take(email):
            super().send_account_already_exists_mail(email)

    def send_notification_mail(
        self, template_prefix: str, user: Member, *args: Any, **kwargs: Any
    ) -> None:
        """allauth would write to an unconfirmed address too, which may be a stranger's."""
        if not user.has_confirmed_address:
            return
        if template_prefix.startswith(_CHANGES_OF_WAYS):
            self.send_mail("account/email/ways_changed", user.email, {"user": user})
        elif template_prefix.startswith(_NOTICES):
            self.send_mail(template_prefix, user.email, {"user": user})

    # Where to go next

    def is_safe_url(self, url: str) -> bool:
        """A bare word would be taken for the name of a route, and `//[` cannot be parsed."""
        try:
            return url.startswith(("/", "http://", "https://")) and super().is_safe_url(url)
        except ValueError:
            return False

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def respond_email_verification_sent(
        self, request: HttpRequest, user: Member | None
    ) -> HttpResponse:
        return redirect(self._leading_on(reverse("account_email_verification_sent")))

    def _leading_on(self, url: str) -> str:
        """An invitation to a table survives a mail app that opens links in its own browser."""
        return str(passthrough_next_redirect_url(self.request, url, auth.REDIRECT_FIELD_NAME))
