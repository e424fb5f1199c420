"""A day's cards are drawn by whoever first needs them. The expert plays once a member does."""

from datetime import date

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import budget
from game import bots
from game.actions.matches import bot_moves, shared_deals
from game.engine import daily
from game.engine.games import MODES
from game.models.daily import ONE_DAY, Attempt, DailyMatch, end_of, today


def matches_of(day: date) -> dict[str, DailyMatch]:
    """By mode, and none for a day that had none.

    Yesterday always has its matches, so that a guest has one to play on a site's first day too.
    """
    found = {each.mode: each for each in DailyMatch.objects.filter(day=day).select_related("deals")}
    if today() - ONE_DAY <= day <= today():
        return {mode: found.get(mode) or _draw(day, mode) for mode in daily.MODES}
    return found


def _draw(day: date, mode: str) -> DailyMatch:
    # Django calls a default in the insert's transaction, so the loser of a race leaves no cards.
    defaults = {"deals": lambda: shared_deals.draw(MODES[mode], daily.LENGTH, end_of(day))}
    return DailyMatch.objects.get_or_create(day=day, mode=mode, defaults=defaults)[0]


def tend() -> None:
    """Two workers that do so at once agree, since the expert goes by the same stored answers."""
    matches_of(today())  # A day on which nobody comes is a past day like any other.
    waiting = _awaiting_the_expert().select_related("deals")
    while match := waiting.order_by("-day").first():  # Today's first: the week's table needs them.
        if not bots.is_ready():
            bot_moves.start_warming_up()
            return
        result = msgspec.json.encode(shared_deals.expert_result(match.deals, match.terms))
        DailyMatch.objects.filter(pk=match.pk, expert_json="").update(expert_json=result.decode())
        budget.rest()


def _awaiting_the_expert() -> QuerySet[DailyMatch]:
    """Today's, once it is begun. Past ones are many and open to anyone, so they take a move."""
    tries = Attempt.objects.filter(daily=OuterRef("pk"))
    played = tries.filter(Q(points__isnull=False) | Q(match__moves__seat=daily.SEAT))
    return DailyMatch.objects.filter(Q(Exists(tries), day=today()) | Exists(played), expert_json="")
