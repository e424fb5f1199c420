"""Reviews are worked out a few decisions at a time, between the live tables' tasks."""

import logging
import threading
from datetime import timedelta
from itertools import islice

import msgspec
from django.db import transaction
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import budget
from accounts.models import Member
from game.engine.refusals import Reason
from game.matches import advice
from game.matches.actions import bot_moves
from game.matches.clocks import schedule
from game.matches.coach.explanation import explain_mistake
from game.matches.models import Match
from game.refusals import RefusedError
from game.reviews.models import Review
from game.reviews.report import positions_in
from game.tables.actions import entry

logger = logging.getLogger(__name__)

MOST_IN_AN_HOUR = 10
DECISIONS_AT_A_TIME = 3
_TASK = "game.reviews.tasks.advance_reviews"

# However many reviews wait, they take one of a worker's threads, and leave the rest to the tables.
_one_at_a_time = threading.Lock()


class ReviewReason(TextChoices):
    TOO_MANY_REVIEWS = (
        "too_many_reviews",
        _("You can ask for %(most)s reviews in an hour. Try again later."),
    )


@transaction.atomic
def request_review(member: Member, match: Match) -> None:
    """Asking again changes nothing, except that a review that failed goes on."""
    entry.lock_member(member)
    player = match.players.finished().filter(member=member).first()
    if player is None:
        raise RefusedError(Reason.NO_SEAT)
    earlier = member.reviews.filter(match=match)
    if earlier.exists():
        earlier.filter(state=Review.State.FAILED).update(state=Review.State.UNDER_WAY)
    else:
        lately = member.reviews.filter(requested_at__gt=timezone.now() - timedelta(hours=1))
        if lately.count() >= MOST_IN_AN_HOUR:
            raise RefusedError(ReviewReason.TOO_MANY_REVIEWS, most=MOST_IN_AN_HOUR)
        deals = [each.deal_index for each in advice.decisions(match.result, player.seat)]
        state = Review.State.UNDER_WAY if deals else Review.State.DONE
        member.reviews.create(
            match=match, seat=player.seat, decisions=len(deals), deals=len(set(deals)), state=state
        )
    schedule.run_now(_TASK)


def advance_reviews() -> None:
    """Takes the review that has waited longest. Beat calls it too, in case a task is lost."""
    reviews = Review.objects.select_related("match")
    with budget.if_free(_one_at_a_time) as is_free:
        if not is_free:
            return
        review = reviews.under_way().order_by("worked_at").first() or reviews.to_explain().last()
        if review is None or not bot_moves.ready_the_expert():
            return
        if review.state == Review.State.DONE:
            _add_reasons(review)
        else:
            _advance(review)
    schedule.run_now(_TASK)


def _advance(review: Review) -> None:
    # Another worker may have got there first, and then this one writes nothing.
    as_read = Review.objects.under_way().filter(pk=review.pk, reviewed=review.reviewed)
    as_read.update(worked_at=timezone.now())
    reviewed = min(review.reviewed + DECISIONS_AT_A_TIME, review.decisions)
    try:
        mistakes = review.mistakes + _mistakes(review, reviewed)
    except Exception:
        logger.exception("The review of %s failed", review)
        as_read.update(state=Review.State.FAILED)
    else:
        state = Review.State.DONE if reviewed == review.decisions else Review.State.UNDER_WAY
        as_read.update(reviewed=reviewed, mistakes=mistakes, state=state)


def _mistakes(review: Review, up_to: int) -> list[dict[str, object]]:
    decisions = advice.decisions(review.match.result, review.seat)
    found = []
    for decision in islice(decisions, review.reviewed, up_to):
        mistake = advice.mistake(decision)
        if mistake and (why := explain_mistake(decision, mistake)).is_borne_out:
            place = {"deal": decision.deal_index, "move": decision.move_index}
            found.append(place | mistake._asdict() | {"why": msgspec.to_builtins(why)})
    return found


def _add_reasons(review: Review) -> None:
    """To a few of an older review's mistakes. Those that get none show the general sentence."""
    lacking = [each for each in positions_in(review) if "why" not in each.stored]
    try:
        for position in lacking[:DECISIONS_AT_A_TIME]:
            why = explain_mistake(position.decision(), position.mistake)
            position.stored["why"] = msgspec.to_builtins(why)
    except Exception:
        logger.exception("The reasons for %s failed", review)
        lacking = []
    more = len(lacking) > DECISIONS_AT_A_TIME
    Review.objects.filter(pk=review.pk).update(mistakes=review.mistakes, lacks_reasons=more)
