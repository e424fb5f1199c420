from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Member
from accounts.signals import signed_up
from game.actions import announce
from game.actions.community import reports
from game.models.reports import MODERATORS


@receiver(signed_up)
def screen_name(member: Member, **kwargs: Any) -> None:
    reports.screen_name(member)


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
