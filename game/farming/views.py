"""A ring's matches, as its page shows them: who sat with whom, the gold, and the thrown moves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Member
from game.farming import actions
from game.farming.forms import BoardsForm, InvestigationForm, RemedyForm
from game.farming.models import Inspection, Ring, Thrown, Way
from game.http import MemberRequest
from game.matches.advice import parse_choice
from game.matches.models import Match, Player
from game.moderation.forms import NoticeForm, language_of
from game.moderation.views.access import carry_out
from game.wording.cards import Text
from game.wording.coach import move_name
from game.wording.names import player_name
from ledger.models import RatingChange

RINGS_ON_A_PAGE = 20
MATCHES_ON_A_PAGE = 10

_RINGS = Ring.objects.select_related("report__subject", "report__former")


@require_http_methods(["GET", "HEAD", "POST"])
def rings(request: MemberRequest) -> HttpResponse:
    """The cases, and a form that opens one about any accounts."""
    form = InvestigationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if opened := actions.investigate(request.user, form.cleaned_data["names"]):
            return redirect(opened)
        form.add_error("names", _("None of them has won gold in a match with another of them."))
    page = Paginator(_RINGS.order_by("-pk"), RINGS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "farming/rings.html", {"page": page, "form": form})


@require_safe
def ring(request: MemberRequest, pk: int) -> HttpResponse:
    ring = get_object_or_404(_RINGS, pk=pk)
    matches = Match.objects.filter(pk__in=ring.suspects.values("match")).order_by("-pk")
    page = Paginator(matches.select_related("table").defer("state_json"), MATCHES_ON_A_PAGE)
    shown = page.get_page(request.GET.get("page"))
    with translation.override(language_of(ring.report.subject)):
        reason = _("You are off the leaderboards for fixing matches.")
    context = {
        "ring": ring,
        "accounts": accounts(ring),
        "page": shown,
        "tables": tables(list(shown)),
        "may_remedy": actions.may_remedy(request.user, ring),
        "form": NoticeForm(initial={"reason": reason}, reader=ring.report.subject),
    }
    return render(request, "farming/ring.html", context)


@require_POST
def remedy(request: MemberRequest, pk: int) -> HttpResponse:
    ring = get_object_or_404(_RINGS, pk=pk)
    action = partial(actions.remedy, request.user, ring)
    return carry_out(request, action, RemedyForm(request.POST, ring=ring))


@require_POST
def boards(request: MemberRequest, name: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.named(name))
    action = partial(actions.set_off_boards, request.user, member)
    return carry_out(request, action, BoardsForm(request.POST))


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
    final = match.result.standings

    def shown(seat: int, move: Thrown) -> Shown:
        made, better = (move_name(parse_choice(text)) for text in (move.made, move.better))
        url = match.replay_url(move.deal, move.move, seat)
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
