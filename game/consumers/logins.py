"""A socket's login is checked when it opens, and from then on for whether it has ended."""

import inspect
from collections.abc import Collection, Mapping
from typing import NamedTuple

from channels.auth import get_user
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Member


class Login(NamedTuple):
    session_key: str
    member_id: int
    password: str
    logins_ended: int


def find(cookies: Mapping[str, str]) -> tuple[Member, Login] | None:
    """Channels' own check, but not in the one thread that its middleware shares with every page."""
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    member = inspect.unwrap(get_user)({"session": SessionStore(key)})
    if not member.is_authenticated:
        return None
    return member, Login(key, member.pk, member.password, member.logins_ended)


def ended(logins: Collection[Login]) -> set[Login]:
    """By logging out, a new password, a ban, or the account's deletion."""
    sessions = Session.objects.filter(pk__in=[login.session_key for login in logins])
    live = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    members = Member.objects.filter(pk__in=[login.member_id for login in logins], is_active=True)
    current = set(members.values_list("pk", "password", "logins_ended"))
    return {login for login in logins if login.session_key not in live or login[1:] not in current}
