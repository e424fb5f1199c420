from collections.abc import Iterable
from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import F, Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts.models import Appeal, FormerMember, Member
from accounts.signals import came_back, signed_up
from game import signals
from game.chat.models import ChatLine
from game.moderation.actions import names, records, reports, verdicts
from game.moderation.models import MODERATORS, Ground, KeptLine, Report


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


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> dict[str, Iterable[Any]]:
    theirs = Q(sanction__member=member) | Q(sanction__member__bot_account__owner=member)
    appeals = Appeal.objects.filter(theirs).order_by("pk")
    kept = KeptLine.objects.filter(report__subject=member).order_by("number")
    return {
        "reports_made": member.complaints.values(
            "ground", "made_at", about=F("report__subject__username")
        ),
        # Who made a report is that member's data, and not this one's.
        "reports_received": member.reports.values("opened_at", "verdict", "closed_at"),
        "sanctions": member.sanctions.values("kind", "reason", "given_at", "until", "lifted_at"),
        "appeals": appeals.values(
            "text", "made_at", "answered_at", "granted", "answer", against=F("sanction__kind")
        ),
        "names_taken_away": member.sanctions.exclude(old_name="").values("old_name", "given_at"),
        "titles_reported": member.reports.exclude(title="").values("title", "opened_at"),
        "chat_of_deleted_accounts": kept.values("kind", "text", "said_at").distinct(),
        "blocks_of_former_members": member.held_blocks.values("kind"),
    }
