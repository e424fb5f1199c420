"""What anyone may see without a link: the public list, and the card of the site's own evening."""

from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Member, Sanction
from accounts.models.words import word_filter
from game.tables.models import kept_apart_from
from game.tournaments.actions import organising
from game.tournaments.actions.lifecycle import CARD_KEY
from game.tournaments.models import Entrant, Listable, Tournament

MOST_LISTED = 50
FORGOTTEN_AFTER = timedelta(days=7)  # from its date, if its organiser never ends it
CARD_SECONDS = 10  # A change to the evening empties the cache, but a new name or a ban does not.
NAMES_ON_THE_CARD = 3

T = TypeVar("T", bound=Listable)


def listed(entries: QuerySet[T], in_charge: str, viewer: Member | None) -> list[T]:
    """A name is public text, so it goes when its author or whoever runs it may not speak."""
    silenced = Sanction.objects.in_force().filter(kind__in=Sanction.BANS).values("member")
    entries = entries.filter(is_listed=True).exclude(name="")
    for unwanted in [silenced, kept_apart_from(viewer)] if viewer else [silenced]:
        entries = entries.exclude(Q(named_by__in=unwanted) | Q((f"{in_charge}__in", unwanted)))
    words = word_filter()  # which may have grown since the name was given
    return [entry for entry in entries[:MOST_LISTED] if not words.rejects_name(entry.name)]


def open_tournaments(viewer: Member | None) -> list[Tournament]:
    """The site's own first, and then those with a date, by it."""
    playing = Count("entrants", filter=Q(entrants__state=Entrant.State.PLAYING))
    running = Tournament.objects.open().annotate(playing=playing)
    by_members = (
        running.alias(date=Coalesce("starts_at", "created_at"))
        .filter(date__gt=timezone.now() - FORGOTTEN_AFTER)
        .order_by(F("starts_at").asc(nulls_last=True), "-pk")
    )
    return [*running.evenings().order_by("day"), *listed(by_members, "organiser", viewer)]


def winners(day: date) -> list[Member]:
    """Of the site's own evening."""
    won = _shown().filter(tournament__day=day, place=1).exclude(state=Entrant.State.REMOVED)
    return list(Member.objects.filter(entered__in=won).order_by("pk"))


def _shown() -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(member__isnull=False).order_by("pk")
    return entrants.exclude(member__in=organising.bans().values("member"))


class Card(NamedTuple):
    tournament: Tournament
    is_in: bool
    names: list[str]
    others: int  # who have joined too
    winners: list[str]  # yesterday's


def card(viewer: Member | None) -> Card | None:
    found = settings.EVENING_TOURNAMENT and cache.get_or_set(CARD_KEY, _read_card, CARD_SECONDS)
    if not found:
        return None
    tournament, joined, won = found
    apart = set()
    if viewer and {*joined, *won} - {viewer.pk}:
        apart = set(kept_apart_from(viewer).values_list("pk", flat=True))
    names = [name for key, name in joined.items() if name and key not in apart][:NAMES_ON_THE_CARD]
    return Card(
        tournament,
        is_in=viewer is not None and viewer.pk in joined,
        names=names,
        others=len(joined) - len(names),
        winners=[name for key, name in won.items() if key not in apart],
    )


def _read_card() -> tuple[Tournament, dict[int, str], dict[int, str]] | None:
    """What is the same for every viewer. Names are by keys, and blank for one who hides."""
    if (coming := Tournament.objects.evenings().open().order_by("day").last()) is None:
        return None
    joined = _shown().filter(tournament=coming, state=Entrant.State.PLAYING)
    won = winners(timezone.localdate() - timedelta(days=1))
    rows = joined.values_list("member", "member__username", "member__hides_online")
    names = {key: "" if hides else name for key, name, hides in rows}
    return coming, names, {member.pk: member.username for member in won}
