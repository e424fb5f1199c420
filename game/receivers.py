from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import FormerMember, Member
from accounts.signals import came_back, signed_up, signing_up
from game.moderation.actions import names, records, reports, verdicts
from game.moderation.models import MODERATORS
from game.sockets import announce
from game.tables.actions import departure, seating


@receiver(signed_up)
def screen_name(member: Member, **kwargs: Any) -> None:
    reports.screen_name(member)


@receiver(signed_up)
def show_name_of_former_guest(member: Member, **kwargs: Any) -> None:
    names.show_new_name(member)


@receiver(signing_up)
def keep_seat(guest: Member, **kwargs: Any) -> None:
    seating.keep_seat(guest)


@receiver(came_back)
def take_up_record(member: Member, former: FormerMember, **kwargs: Any) -> None:
    records.hand_back(member, former)
    verdicts.enforce(member)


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


@receiver([password_changed, password_reset])
def close_sockets_of_old_password(user: Member, **kwargs: Any) -> None:
    announce.member_changed(user)


def create_moderators(app_config: AppConfig, **kwargs: Any) -> None:
    """Not a migration, since Django makes permissions only after the last of those."""
    create_permissions(app_config, **kwargs)
    if moderate := Permission.objects.filter(codename="moderate").first():
        Group.objects.get_or_create(name=MODERATORS)[0].permissions.add(moderate)
