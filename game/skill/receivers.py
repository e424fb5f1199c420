from collections.abc import Iterator
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.urls import reverse

from accounts.models import Member
from accounts.signals import signed_up
from game import signals
from game.codes import CODE_LENGTH
from game.matches.models import Match
from game.skill import actions
from game.skill.models import Stage
from game.skill.scale import Losses
from game.tables.models import Table

_OF_CHOICES = ("judge", "counts", "figure", "losses", "costliest", "close_calls", "agreed")
_OF_CARDS = ("par", "par_lead", "aces", "long_suits", "verdict")


@receiver(signals.match_ended)
def queue_for_judging(match: Match, table: Table, **kwargs: Any) -> None:
    actions.queue(match, table)


@receiver(signed_up)
def list_new_member(member: Member, **kwargs: Any) -> None:
    actions.list_new_member(member)


@receiver(signals.showing_table)
def add_note(setup: dict[str, Any], **kwargs: Any) -> None:
    """The page puts in the code of whichever match has ended."""
    code = "0" * CODE_LENGTH
    pattern = reverse("skill_note", args=[code]).replace(code, "CODE")
    setup.setdefault("resultNotes", []).append(pattern)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    fields = ("mode", "period", "figure", "matches", "trophy")
    return {
        "skill": member.standings.order_by("pk").values(*fields),
        "judgements": _judgements(member),
    }


def _judgements(member: Member) -> Iterator[dict[str, Any]]:
    """Nothing of the cards while others may yet get them."""
    rows = member.judgements.order_by("pk").values(
        *_OF_CHOICES, *_OF_CARDS, "stage", match_code=F("player__match__code")
    )
    for row in rows.iterator():
        losses = Losses.from_stored(row["losses"])._asdict()
        hidden = dict.fromkeys((*_OF_CARDS, "costliest")) if row["stage"] == Stage.JUDGED else {}
        yield {**row, "losses": {part: its._asdict() for part, its in losses.items()}, **hidden}
