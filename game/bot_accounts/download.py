from collections.abc import Iterable, Iterator
from typing import Any

from accounts.models import Member


def sections(member: Member) -> dict[str, Iterable[Any]]:
    return {
        "bots": _bot_accounts(member),
    }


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
