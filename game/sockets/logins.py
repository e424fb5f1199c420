"""A socket's login is checked when it opens, and from then on for whether it has ended."""

from collections.abc import Collection
from typing import Any, NamedTuple, Protocol, Self

from django.contrib import auth
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from accounts import compiled, sessions
from accounts.models import Member


class AnyLogin(Protocol):
    @classmethod
    def ended(cls, logins: Collection[Self]) -> set[Self]: ...


class Login(NamedTuple):
    session_key: str
    member_id: int
    password: str
    logins_ended: int

    @classmethod
    def of(cls, member: Member, session_key: str) -> Self:
        return cls(session_key, member.pk, member.password, member.logins_ended)

    @classmethod
    def ended(cls, logins: Collection[Self]) -> set[Self]:
        """By logging out, a new password, a ban, or the account's deletion."""
        live = {each.pk for each in sessions.live([login.session_key for login in logins])}
        current = set(_passwords([login.member_id for login in logins]))
        return {
            login for login in logins if login.session_key not in live or login[1:] not in current
        }


def ended(logins: Collection[AnyLogin]) -> set[AnyLogin]:
    return {
        login
        for kind in {type(each) for each in logins}
        for login in kind.ended([each for each in logins if type(each) is kind])
    }


def members(session_keys: Collection[str]) -> dict[str, Member]:
    """Who is logged in with each key, by the checks that Django makes for a page."""
    stored = {session.pk: session.get_decoded() for session in sessions.live(session_keys)}
    ids = {key: int(data.get(auth.SESSION_KEY, 0)) for key, data in stored.items()}
    active = {member.pk: member for member in _active(set(ids.values()))}
    return {
        key: member
        for key, data in stored.items()
        if (member := active.get(ids[key]))
        and constant_time_compare(
            data.get(auth.HASH_SESSION_KEY, ""), member.get_session_auth_hash()
        )
    }


@compiled.objects
def _active(keys: Collection[int]) -> QuerySet[Member]:
    return Member.objects.filter(pk__among=keys, is_active=True)


@compiled.rows
def _passwords(keys: Collection[int]) -> QuerySet[Member, Any]:
    active = Member.objects.filter(pk__among=keys, is_active=True)
    return active.values_list("pk", "password", "logins_ended")
