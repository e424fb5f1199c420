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
