from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Member
from game import signals
from game.matches import advice
from game.matches.models import Match
from game.reviews.models import Review
from game.reviews.report import moments_in


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    fields = ("requested_at", "state", "decisions", "mistakes")
    return {"reviews": member.reviews.order_by("pk").values(*fields, match_code=F("match__code"))}


@receiver(signals.showing_replay)
def add_notes(match: Match, member: Member | None, replay: dict[str, Any], **kwargs: Any) -> None:
    """A member's own review, at the positions that it speaks of."""
    review = member and match.reviews.filter(member=member, state=Review.State.DONE).first()
    if review:
        moments = moments_in(review, advice.decisions(match.result, review.seat))
        replay["notes"] = [each.note for each in moments]
