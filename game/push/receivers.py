from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import compiled
from accounts.models import Member
from game import signals
from game.push.models import CallPreferences, SentCall, Subscription, Topic
from game.sockets import logins
from game.tables.models import Table
from game.tournaments.actions.reminders import reached_by_push


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    """Without a device's keys, with which anyone could write to it."""
    return {
        "push_devices": member.subscriptions.values("endpoint", "time_zone", "renewed_at"),
        "push_choices": CallPreferences.objects.filter(member=member).values(
            "muted", "quiet_from", "quiet_until", "daily_cap"
        ),
        "push_calls": SentCall.objects.filter(member=member).values("topic", "sent_at"),
    }


@receiver(reached_by_push)
def those_who_will_be_called(member_ids: list[int], **kwargs: Any) -> set[int]:
    keys = Subscription.objects.filter(member__in=member_ids).values_list("session", flat=True)
    logged_in = {member.pk for member in logins.members(list(keys)).values()}
    choices = CallPreferences.objects.filter(member__in=logged_in)
    return logged_in - {each.member_id for each in choices if Topic.TOURNAMENT in each.muted}


@receiver(signals.friends_called)
def has_called(table: Table, member: Member, **kwargs: Any) -> bool:
    return bool(_calls_by(member, table.code, table.waiting_since))


@compiled.rows
def _calls_by(member: Member, code: str, since: datetime) -> QuerySet[SentCall, Any]:
    """Nobody at a table is called, so a call would tell where one who hides is not."""
    return SentCall.objects.filter(
        sender=member,
        topic=Topic.FRIEND,
        about=code,
        sent_at__gte=since,
        member__hides_online=False,
        member__seat=None,
    ).values_list("pk")
