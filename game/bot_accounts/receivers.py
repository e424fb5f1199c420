from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import banned
from game.bot_accounts import actions


@receiver(banned)
def follow_ban(member: Member, **kwargs: Any) -> None:
    actions.follow_ban(member)
