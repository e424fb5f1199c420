"""The part of a member's download that is about keeping order."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q

from accounts.models import Appeal, Member
from game.moderation.models import KeptLine


def sections(member: Member) -> dict[str, Iterable[Any]]:
    theirs = Q(sanction__member=member) | Q(sanction__member__bot_account__owner=member)
    appeals = Appeal.objects.filter(theirs).order_by("pk")
    kept = KeptLine.objects.filter(report__subject=member).order_by("number")
    return {
        "appeals": appeals.values(
            "text", "made_at", "answered_at", "granted", "answer", against=F("sanction__kind")
        ),
        "names_taken_away": member.sanctions.exclude(old_name="").values("old_name", "given_at"),
        "titles_reported": member.reports.exclude(title="").values("title", "opened_at"),
        "chat_of_deleted_accounts": kept.values("kind", "text", "said_at").distinct(),
        "blocks_of_former_members": member.held_blocks.values("kind"),
    }
