"""A member's own review of a finished match."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.actions.matches import reviews
from game.models import Match, Review
from game.views.context import MemberRequest, held_seat
from game.views.matches.review_report import report
from game.wording.refusals import RefusedError


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def review(request: MemberRequest, code: str) -> HttpResponse:
    played = Match.objects.open_to(request.user).filter(players__member=request.user)
    match = get_object_or_404(played.select_related("table"), code=code)
    if request.method == "POST":
        try:
            reviews.request_review(request.user, match)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
        return redirect("review", code)
    review = match.reviews.filter(member=request.user).first()
    done = review is not None and review.state == Review.State.DONE
    context = {"match": match, "review": review, "report": review and done and report(review)}
    return render(request, "game/review.html", context | held_seat(request))
