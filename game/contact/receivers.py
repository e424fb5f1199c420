from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import guest_logged_in
from game import signals
from game.contact import actions


@receiver(guest_logged_in)
def hand_over(guest: Member, member: Member, **kwargs: Any) -> None:
    actions.hand_over(guest, member)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> dict[str, Iterable[Any]]:
    fields = ("text", "reply_to", "sent_at", "answer", "closed_at")
    return {"messages_to_the_operator": member.enquiries.order_by("pk").values(*fields)}
