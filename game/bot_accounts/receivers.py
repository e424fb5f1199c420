from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from accounts.signals import banned
from game import signals
from game.bot_accounts import actions


@receiver(banned)
def follow_ban(member: Member, **kwargs: Any) -> None:
    actions.follow_ban(member)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    return {"bots": _bot_accounts(member)}


def _bot_accounts(owner: Member) -> Iterator[dict[str, Any]]:
    """With the codes of their matches, whose records anyone may fetch."""
    for bot_account in owner.bot_accounts.select_related("member"):
        member = bot_account.member
        played = member.played.finished().order_by("pk")
        yield {
            **{field: getattr(member, field) for field in ("username", "date_joined", "seen_at")},
            "token_made_at": bot_account.token_made_at,
            "match_codes": list(played.values_list("match__code", flat=True)),
            "sanctions": list(member.sanctions.values("kind", "reason", "given_at", "until")),
        }
