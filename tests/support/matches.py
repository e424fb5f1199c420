"""Whole matches, stored at one stroke. A seed fixes their cards and moves."""

import random

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Member
from game import bots
from game.engine.live.commands import AddSalt, BotMove, MemberMove, Tick
from game.engine.live.transitions import Outcome, apply
from game.engine.moves import parse_move
from game.matches.actions import play
from game.matches.models import Match
from game.tables.actions import seating
from tests.support.tables import fresh, waiting_table

# In a Koz maça match of three deals, with members in seats 0 and 1.
INCIDENTS = {"0.play.4": "timeout", "1.play.6": "surrender", "2.play.9": "leave"}


def stored_match(members, incidents=(), seed=0, choose=None, **settings):
    """`incidents` are by step. Seat 1 surrenders or leaves, and the next member times out."""
    table = waiting_table(members, **settings)
    if table.match_id is None:
        seating.start(table.pk, members[0], table.version)
    match = Match.objects.select_related("table").get(pk=fresh(table).match_id)
    rng, pending, moves = random.Random(seed), dict(incidents), []
    choose = choose or (lambda view: parse_move(rng.choice(view.legal[:4])))
    state = replace(
        match.state, secrets=tuple(rng.randbytes(32).hex() for _ in match.state.secrets)
    )
    for seat in range(len(members)):
        state = apply(state, AddSalt(seat, f"{seat:032x}"), 0).state
    incident = None
    while not state.finished:
        incident = incident or pending.pop(state.step, None)
        command = _next_command(state, incident, choose)
        if not isinstance(command, BotMove):
            incident = None
        outcome = apply(state, command, state.due_at)
        state = outcome.state
        moves += outcome.moves
    assert play.commit(match, Outcome(state, tuple(moves)), timezone.now())
    return match


def _next_command(state, incident, choose):
    if incident in ("surrender", "leave"):
        return MemberMove(1, state.step, parse_move(incident))
    if not state.to_choose:
        return Tick()
    seat = state.to_choose[0]
    view = state.deal_view(seat)
    if state.players[seat].is_bot:
        return BotMove(seat, state.step, bots.choose(view, bots.Level.MEDIUM, seed=0))
    return Tick() if incident == "timeout" else MemberMove(seat, state.step, choose(view))


def stored_on(site, visitors, **options):
    """The path of such a match on a running site."""
    names = [visitor.name for visitor in visitors]
    script = f"from {__name__} import _store; _store({names!r}, {options!r})"
    return site.manage("shell", "--no-imports", "-c", script).strip()


@transaction.atomic  # or the site's own bots would move meanwhile
def _store(names, options):
    members = [Member.objects.get(username=name) for name in names]
    print(stored_match(members, **options).get_absolute_url())  # noqa: T201
