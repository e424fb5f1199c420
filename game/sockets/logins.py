"""A socket's login is checked when it opens, and from then on for whether it has ended."""

from collections.abc import Collection
from typing import NamedTuple, Protocol, Self

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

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
        live = set(_live([login.session_key for login in logins]).values_list("pk", flat=True))
        active = Member.objects.filter(
            pk__among=[each.member_id for each in logins], is_active=True
        )
        current = set(active.values_list("pk", "password", "logins_ended"))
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
    sessions = {session.pk: session.get_decoded() for session in _live(session_keys)}
    ids = {key: int(data.get(auth.SESSION_KEY, 0)) for key, data in sessions.items()}
    active = Member.objects.filter(is_active=True).in_bulk(set(ids.values()))
    return {
        key: member
        for key, data in sessions.items()
        if (member := active.get(ids[key]))
        and constant_time_compare(
            data.get(auth.HASH_SESSION_KEY, ""), member.get_session_auth_hash()
        )
    }


def _live(session_keys: Collection[str]) -> QuerySet[Session]:
    # A cookie may hold anything, and one that the database refused would fail a whole batch.
    plausible = [key for key in session_keys if key.isascii() and key.isalnum()]
    return Session.objects.filter(pk__among=plausible, expire_date__gt=timezone.now())
