"""Tournaments follow what happens to their members."""

from functools import partial
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import banned, guest_logged_in
from game.chat.models import ChatLine
from game.signals import line_moderated
from game.tournaments.actions import entrants, organising


@receiver(banned)
def follow_ban(member: Member, **kwargs: Any) -> None:
    if ban := member.sanctions.ban():
        organising.follow_ban(member, ban)


@receiver(guest_logged_in)
def carry_entries_over(guest: Member, member: Member, **kwargs: Any) -> None:
    entrants.carry_over(guest, member)


@receiver(user_logged_out)
def withdraw_guest(user: Member | None, **kwargs: Any) -> None:
    """A guest cannot log in again."""
    if user is not None and user.is_guest:
        entrants.withdraw_from_all(user)


@receiver(line_moderated)
def follow_line(line: ChatLine, **kwargs: Any) -> None:
    # Afterwards: the same verdict may ban its author, whose clubs are locked before tournaments.
    transaction.on_commit(partial(organising.follow_line, line))
