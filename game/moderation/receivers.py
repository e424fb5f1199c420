from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts.models import FormerMember, Member
from accounts.signals import came_back, signed_up
from game import signals
from game.chat.models import ChatLine
from game.moderation.actions import names, records, reports, verdicts
from game.moderation.models import MODERATORS, Ground, Report


@receiver(signed_up)
def screen_name(member: Member, **kwargs: Any) -> None:
    reports.screen_name(member)


@receiver(signed_up)
def show_name_of_former_guest(member: Member, **kwargs: Any) -> None:
    names.show_new_name(member)


@receiver(came_back)
def take_up_record(member: Member, former: FormerMember, **kwargs: Any) -> None:
    records.hand_back(member, former)
    verdicts.enforce(member)


@receiver(post_migrate, sender=apps.get_app_config("game"))
def create_moderators(app_config: AppConfig, **kwargs: Any) -> None:
    """Not a migration, since Django makes permissions only after the last of those."""
    create_permissions(app_config, **kwargs)
    if moderate := Permission.objects.filter(codename="moderate").first():
        Group.objects.get_or_create(name=MODERATORS)[0].permissions.add(moderate)


@receiver(signals.deleting_member)
def keep_record(member: Member, **kwargs: Any) -> None:
    records.keep(member)


@receiver(signals.line_masked)
def report_line(line: ChatLine, **kwargs: Any) -> None:
    reports.file_for_filter(line)


@receiver(signals.lines_to_keep)
def lines_of_open_reports(**kwargs: Any) -> Q:
    """A report needs its table's chat, or without a table its member's."""
    still_open = Report.objects.filter(closed_at=None)
    tables = still_open.filter(table__isnull=False).values("table")
    speakers = still_open.filter(table=None, subject__isnull=False).values("subject")
    return Q(table__in=tables) | Q(member__in=speakers)


@receiver(signals.showing_table)
def add_grounds(setup: dict[str, Any], **kwargs: Any) -> None:
    setup["chat"]["grounds"] = dict(Ground.choices)
