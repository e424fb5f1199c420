from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import signed_up
from game.actions import reports
from game.models.reports import MODERATORS


@receiver(signed_up)
def screen_name(member: Member, **kwargs: Any) -> None:
    reports.screen_name(member)


def create_moderators(app_config: AppConfig, **kwargs: Any) -> None:
    """Not a migration, since Django makes permissions only after the last of those."""
    create_permissions(app_config, **kwargs)
    if moderate := Permission.objects.filter(codename="moderate").first():
        Group.objects.get_or_create(name=MODERATORS)[0].permissions.add(moderate)
