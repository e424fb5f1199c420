"""A socket's login is checked when it opens. This finds the ones that have ended since."""

from collections.abc import Collection
from typing import Any, NamedTuple, Self

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Member


class Login(NamedTuple):
    session_key: str
    member_id: int
    password: str
    logins_ended: int

    @classmethod
    def of(cls, scope: Any) -> Self:
        member = scope["user"]
        return cls(scope["session"].session_key, member.pk, member.password, member.logins_ended)


def ended(logins: Collection[Login]) -> set[Login]:
    """By logging out, a new password, a ban, or the account's deletion."""
    sessions = Session.objects.filter(pk__in=[login.session_key for login in logins])
    live = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    members = Member.objects.filter(pk__in=[login.member_id for login in logins], is_active=True)
    current = set(members.values_list("pk", "password", "logins_ended"))
    return {login for login in logins if login.session_key not in live or login[1:] not in current}
