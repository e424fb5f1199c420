from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.models import Member
from game.tournaments.models import SETTINGS, Tournament


def sections(member: Member) -> dict[str, Iterable[Any]]:
    organised = Tournament.objects.filter(organiser=member) | member.named.all()
    of_tournament = {field: F(f"tournament__{field}") for field in ("code", "name")}
    return {
        "tournaments_organised": organised.order_by("pk").values(
            "code", *SETTINGS, "notice", "created_at", "finished_at"
        ),
        "tournaments_joined": member.entered.order_by("pk").values(
            "state", "joined_at", "place", "points", **of_tournament
        ),
    }
