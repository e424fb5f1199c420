"""What a visitor's home page shows of the site's life. Each part is left out when it is empty."""

from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple, cast

from django.core.cache import cache
from django.db.models import Count, Min
from django.utils import timezone
from django.utils.translation import get_language, ngettext

from accounts.models import Member
from game import signals
from game.matches.models import Player
from game.tables import listing
from game.tables.models import Kind
from ledger.leaderboards import Board

MOST_WAITING = 3
MOST_TABLE_WINNERS = 3
SECONDS_WINNERS_ARE_KEPT = 60


class Winner(NamedTuple):
    name: str
    url: str
    avatar_url: str
    feats: list[str]


def happening(viewer: listing.Viewer) -> dict[str, Any]:
    offers = listing.current().people_for(viewer)
    waiting = [offer for offer in offers if offer.row.has_room and not offer.row.is_playing]
    matches = [offer.row for offer in offers if offer.row.is_playing and offer.row.table.spectators]
    context = {
        "waiting": waiting[:MOST_WAITING],
        "to_watch": max(matches, key=lambda row: len(row.people), default=None),
        "winners": _yesterdays_winners(),
    }
    signals.showing_home.send(Member, context=context)
    return context


def _yesterdays_winners() -> list[Winner]:
    day = timezone.localdate() - timedelta(days=1)
    key = f"winners:{get_language()}:{day}"
    found = cache.get_or_set(key, lambda: _winners_of(day), SECONDS_WINNERS_ARE_KEPT)
    return cast(list[Winner], found)


def _winners_of(day: date) -> list[Winner]:
    """Each is named once, with all that they won."""
    winners: dict[Member, Winner] = {}
    for answer in [_at_public_tables(day), *signals.ask(signals.days_winners, Member, day=day)]:
        for member, feat in answer:
            new = Winner(member.username, member.get_absolute_url(), member.avatar_url, [])
            winners.setdefault(member, new).feats.append(feat)
    return list(winners.values())


def _at_public_tables(day: date) -> signals.Winners:
    """Those who won most often. No public table shares its cards, so no result is a secret."""
    dawn = datetime.combine(day, time.min, timezone.get_default_timezone())
    wins = Player.objects.filter(
        kind=Kind.PUBLIC,
        place=1,
        forfeited=False,
        quit_at=None,
        member__is_guest=False,
        member__is_bot_account=False,
        match__started_at__gte=dawn,
        match__started_at__lt=dawn + timedelta(days=1),
    )
    counted = Board(wins, "place").entrants.values_list("member").annotate(wins=Count("pk"))
    best = dict(counted.alias(first=Min("pk")).order_by("-wins", "first")[:MOST_TABLE_WINNERS])
    members = Member.objects.in_bulk(best)
    return [
        (members[pk], ngettext("%(wins)d match won", "%(wins)d matches won", n) % {"wins": n})
        for pk, n in best.items()
        if pk in members
    ]
