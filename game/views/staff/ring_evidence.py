"""A ring's matches, as its page shows them: who sat with whom, the gold, and the thrown moves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.urls import reverse

from accounts.models import Member
from game.actions.matches.advice import parse_choice
from game.models import Inspection, Match, Player, Ring
from game.models.rings import Thrown, Way
from game.pages.wording import Text
from game.views.matches.review_report import move_name
from game.wording.names import player_name
from ledger.models import RatingChange


@dataclass
class Account:
    """What the ring's matches came to for one member."""

    member: Member
    matches: int
    gold: int
    thrown: int
    points: int
    is_suspect: bool


class Shown(NamedTuple):
    deal_number: int
    made: Text
    better: Text
    loss: int
    replay_url: str


class SeatRow(NamedTuple):
    name: str
    place: int
    total: int
    gold: int
    inspection: Inspection | None
    moves: list[Shown]


def accounts(ring: Ring) -> list[Account]:
    """From the one who gained most."""
    is_thrown = Q(inspection__way__in=Way.values)
    totals = (
        ring.players()
        .values_list("member")
        .annotate(matches=Count("pk"), gained=Sum("gold"), thrown=Count("pk", is_thrown))
        .order_by("-gained", "member")
    )
    changes = RatingChange.objects.filter(match_code__in=ring.suspects.values("match__code"))
    points = dict(changes.values_list("rating__member").annotate(Sum("change")))
    suspects = set(ring.suspects.values_list("member", flat=True))
    members = ring.members().select_related("reputation").in_bulk()
    return [
        Account(members[pk], matches, gold, thrown, points.get(pk, 0), pk in suspects)
        for pk, matches, gold, thrown in totals
        if pk in members
    ]


def tables(matches: Sequence[Match]) -> list[tuple[Match, list[SeatRow]]]:
    """Each with its seats by place, which puts partners together."""
    seated: dict[int, dict[int, Player]] = defaultdict(dict)
    for player in Player.objects.filter(match__in=matches).select_related("member", "inspection"):
        seated[player.match_id][player.seat] = player
    return [(match, _seats(match, seated[match.pk])) for match in matches]


def _seats(match: Match, players: dict[int, Player]) -> list[SeatRow]:
    final, replay = match.result.standings, reverse("replay", args=[match.code])

    def shown(seat: int, move: Thrown) -> Shown:
        made, better = (move_name(parse_choice(text)) for text in (move.made, move.better))
        url = f"{replay}#deal={move.deal + 1}&move={move.move}&seat={seat}"
        return Shown(move.deal + 1, made, better, move.loss, url)

    def row(seat: int) -> SeatRow:
        player = players.get(seat)
        inspection = getattr(player, "inspection", None)
        moves = inspection.moves if inspection and inspection.way else []
        return SeatRow(
            name=player_name(player.name if player else None, seat),
            place=final.places[seat],
            total=final.totals[seat],
            gold=final.prizes[seat] - match.table.stake,
            inspection=inspection,
            moves=[shown(seat, Thrown(**move)) for move in moves],
        )

    return sorted(map(row, range(len(final.places))), key=lambda each: each.place)
