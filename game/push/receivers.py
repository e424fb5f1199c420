from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from game import signals
from game.push.models import CallPreferences, SentCall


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
