from collections.abc import Iterable

from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.db import transaction

from accounts.actions import staff
from accounts.models import Deed, Member
from accounts.signals import logins_ended


@transaction.atomic
def end(member: Member, logins: Iterable[UserSession]) -> None:
    for login in logins:
        login.end()
    logins_ended.send(Member, member=member)


def forget(session_key: str | None) -> None:
    UserSession.objects.filter(session_key=session_key).delete()


@transaction.atomic
def reset_second_factor(member: Member) -> bool:
    """From the server's command line. The lost phone may be logged in, so every login ends."""
    if not Authenticator.objects.filter(user=member).delete()[0]:
        return False
    end(member, UserSession.objects.filter(user=member))
    staff.log(None, Deed.SECOND_FACTOR, member)
    return True
