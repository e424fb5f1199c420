from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Member
from accounts.signals import logins_ended, signing_up
from game.sockets import announce
from game.tables.actions import departure, seating


@receiver(signing_up)
def keep_seat(guest: Member, **kwargs: Any) -> None:
    seating.keep_seat(guest)


@receiver(user_logged_out)
def free_seat(user: Member | None, **kwargs: Any) -> None:
    """A member may come back to a match that is under way. A guest cannot log in again."""
    if user is not None and user.is_guest:
        departure.vacate_seat(user)
        seating.leave_queues(user)
    elif user is not None:
        seating.stand_up_between_matches(user)


@receiver(user_logged_out)
def close_sockets_of_login(request: HttpRequest, user: Member | None, **kwargs: Any) -> None:
    if user is not None:
        request.session.delete()  # Django would, but only after the sockets had looked for it.
        announce.member_changed(user)


@receiver(logins_ended)
def close_sockets_of_ended_logins(member: Member, **kwargs: Any) -> None:
    announce.member_changed(member)


@receiver([password_changed, password_reset])
def close_sockets_of_old_password(user: Member, **kwargs: Any) -> None:
    announce.member_changed(user)
