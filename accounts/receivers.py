from typing import Any

from allauth.mfa.signals import authenticator_added, authenticator_used
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import logins, second_factor
from accounts.actions.logins import forget
from accounts.models import Member


@receiver([authenticator_added, authenticator_used])
def note_second_factor(request: HttpRequest, user: Member, **kwargs: Any) -> None:
    second_factor.note_passed(request, user)


@receiver(user_logged_in)
def start_login(request: HttpRequest, user: Member, **kwargs: Any) -> None:
    second_factor.carry_into_login(request, user)
    if not user.is_guest:  # allauth writes the row of a member's login.
        logins.count_as_noted(request)


@receiver(user_logged_out)
def forget_login(request: HttpRequest, **kwargs: Any) -> None:
    forget(request.session.session_key)
