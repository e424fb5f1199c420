"""Clubs follow what happens to their members."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import banned
from game.clubs import actions


@receiver(banned)
def follow_ban(member: Member, **kwargs: Any) -> None:
    if ban := member.sanctions.ban():
        actions.follow_ban(member, ban)
