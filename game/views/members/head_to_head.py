"""How two members have fared in the matches that both played."""

from collections import Counter

from django.db.models import Count, F

from accounts.models import Member
from game.engine.games import MODES


def head_to_head(viewer: Member, other: Member) -> dict[str, int]:
    """The viewer's matches as a `partner` and how many were `won`, and the rest by their places."""
    groups = (
        viewer.played.finished()
        .filter(match__players__member=other)
        .values_list("match__table__mode", "seat", "match__players__seat", "place", "forfeited")
        .annotate(their_place=F("match__players__place"), matches=Count("pk"))
    )
    record: Counter[str] = Counter()
    for mode, seat, their_seat, place, forfeited, their_place, matches in groups:
        if their_seat in MODES[mode].side_of(seat):
            record["partner"] += matches
            record["won" if place == 1 and not forfeited else "lost"] += matches
        else:
            record["rival"] += matches
            outcome = "ahead" if place < their_place else "behind"
            record["level" if place == their_place else outcome] += matches
    return dict(record)
