"""A match's review, and a second try at each of its mistakes."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.engine.deal import Phase
from game.engine.moves import NameTrump, Play, parse_move
from game.engine.views import DealView
from game.http import MemberRequest, showing_refusal
from game.matches.advice import Burial, parse_choice
from game.matches.models import Match
from game.reviews import actions
from game.reviews.models import Review
from game.reviews.moments import Moment
from game.reviews.report import (
    RECENT_REVIEWS,
    Position,
    costliest,
    finished_reviews,
    positions_in,
    report,
)
from game.tables.context import held_seat
from game.wording.cards import Text
from game.wording.coach import move_name

# A member's own review of a finished match.


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def review(request: MemberRequest, code: str) -> HttpResponse:
    played = Match.objects.open_to(request.user).filter(players__member=request.user)
    match = get_object_or_404(played.select_related("table"), code=code)
    if request.method == "POST":
        with showing_refusal(request):
            actions.request_review(request.user, match)
        return redirect("review", code)
    review = match.reviews.filter(member=request.user).first()
    done = review is not None and review.state == Review.State.DONE
    context = {"match": match, "review": review, "report": review and done and report(review)}
    return render(request, "reviews/review.html", context | held_seat(request))


# One of a member's mistakes, to try again: first the position, and after a choice the answer.


class Choice(NamedTuple):
    move: str
    name: Text
    cost: float | None  # None where the review did not try it
    suit: str  # of a trump to name


@require_safe
@login_required
def retry(request: MemberRequest, code: str) -> HttpResponse:
    """Nothing is stored, so a position can be tried any number of times."""
    reviews = finished_reviews(request.user)
    asked = request.GET.get("deal"), request.GET.get("move")
    for review in reviews.filter(match__code=code):
        for position in positions_in(review):
            if (str(position.place[0] + 1), str(position.place[1])) == asked:
                offered = costliest(reviews[:RECENT_REVIEWS])
                return _page(request, position, offered)
    return redirect("review", code)


def _page(request: MemberRequest, position: Position, offered: list[Position]) -> HttpResponse:
    match = position.review.match
    names = match.seat_names()
    moment = position.moment(position.decision(), names)
    view = moment.decision.view
    cards = {m.card: str(m) for m in map(parse_move, view.legal) if isinstance(m, Play)}
    context = {
        "match": match,
        "position": position,
        "moment": moment,
        "view": view,
        "hands": [
            (hand.holder, [(face, cards.get(face.card)) for face in hand.faces])
            for hand in moment.hands
        ],
        "seats": _seats(view, names),
        "following": offered[offered.index(position) + 1 :] if position in offered else offered,
    }
    if view.phase is Phase.BURY:
        picked = Burial.of(card for card in view.hand if card in request.GET.getlist("card"))
        is_whole = len(picked.cards) == view.to_bury
        context |= {"picked": picked.cards, "chosen": is_whole and _choice(str(picked), moment)}
    else:
        choices = {text: _choice(text, moment) for text in view.legal}
        chosen = choices.get(request.GET.get("choice", ""))
        context |= {"buttons": [] if cards else choices.values(), "chosen": chosen}
    return render(request, "reviews/retry.html", context)


def _choice(text: str, moment: Moment) -> Choice:
    mistake, move = moment.mistake, parse_choice(text)
    known = {mistake.better: 0, **mistake.costs}
    suit = move.suit if isinstance(move, NameTrump) else ""
    return Choice(text, move_name(move), known.get(text), suit)


def _seats(view: DealView, names: list[str]) -> list[tuple[str, int, int]]:
    assert view.score is not None
    return list(zip(names, view.tricks_won, view.score.totals, strict=True))
