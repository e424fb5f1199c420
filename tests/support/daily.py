"""Daily matches on fixed cards: played move for move, or ended with whatever points."""

import random

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Member
from game import bots
from game.daily import actions as daily_actions
from game.daily.models import Attempt, DailyMatch, today
from game.engine.daily import SEAT
from game.engine.deal import Phase
from game.engine.live.autoplay import play_on
from game.engine.live.commands import ConnectionFound
from game.engine.live.recording import result_of
from game.engine.live.transitions import Outcome
from game.engine.match import SheetRow
from game.engine.moves import parse_move
from game.matches.actions import play, shared_deals
from game.matches.models import UNTIL_REVEALED, Match, SharedDeals
from tests.support.friends import befriend

HOURS = 3600
DAY = 24 * HOURS
UNTIL_MIDNIGHT = 21 * HOURS  # from where `clock` starts, on a Tuesday


def daily_match(mode="ihaleli", day=None):
    daily, rng = daily_actions.matches_of(day or today())[mode], random.Random(mode)
    daily.deals.secrets = [rng.randbytes(32).hex() for _ in daily.deals.secrets]
    daily.deals.save()
    return daily


def medium(view):
    return bots.choose(view, bots.Level.MEDIUM, seed=0)


def first_legal(view):
    return parse_move(view.legal[0])


def begin(member, daily):
    table = daily_actions.play(member, daily)
    play.submit(table.match_id, ConnectionFound(SEAT))
    return Match.objects.select_related("table").get(table=table)


def play_through(member, daily, choose=medium):
    """The medium bot answers where no answer is stored."""

    def move(state, seat):
        if seat == SEAT:
            return choose(state.deal_view(seat))
        return shared_deals.first_answer(daily.deals_id, state, seat, medium)

    match = begin(member, daily)
    assert play.commit(match, play_on(match.state, move), timezone.now())
    return Attempt.objects.get(match=match)


def finish_with(member, daily, *points):
    match = begin(member, daily)
    end_with(match, *points)
    return Attempt.objects.get(match=match)


def end_with(match, *points):
    """Deals for which no points are given bring none."""
    assert play.commit(match, Outcome(_ended(match.state, points)), timezone.now())


def expert_makes(daily, *points):
    """Somebody must have begun the match."""
    state = Match.objects.filter(daily_attempt__daily=daily)[0].state
    set_expert(daily, result_of(_ended(state, points), []))


def set_expert(daily, result):
    DailyMatch.objects.filter(pk=daily.pk).update(expert_json=msgspec.json.encode(result).decode())


def _ended(state, points):
    nothing, padded = (0,) * state.terms.game.seats, (*points, *[0] * state.terms.length)
    sheet = tuple(
        SheetRow(None, None, nothing, nothing, (each, *nothing[1:]), None, ())
        for each in padded[: state.terms.length]
    )
    done = replace(state.match.deal, phase=Phase.DONE)
    return replace(state, match=replace(state.match, deal=done, sheet=sheet))


@transaction.atomic  # or the site's own bots would move meanwhile
def played_on_site(name, *friends):
    """For `Site.call`: the member finishes a match whose day, whatever the hour, is not over."""
    daily, member = daily_match(), Member.objects.get(username=name)
    SharedDeals.objects.update(hidden_until=UNTIL_REVEALED)
    befriend(member, *Member.objects.filter(username__in=friends))
    attempt = play_through(member, daily)
    set_expert(daily, attempt.match.result)
    first_deal = attempt.match.result.record.deals[0]
    return {
        "day": str(daily.day),
        "table": attempt.match.table.get_absolute_url(),
        "secrets": daily.deals.secrets,
        "hand": first_deal.hands[SEAT],
        "moves": [move for seat, move in first_deal.moves if seat == SEAT],
        "points": [row.points[SEAT] for row in attempt.match.result.sheet],
    }
