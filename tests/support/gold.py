"""Wallets, and matches with whatever result a test needs."""

import io
import uuid

from django.core.management import call_command
from django.utils import timezone
from msgspec.structs import replace

from game.engine.cards import Suit
from game.engine.deal import Phase
from game.engine.live.players import Control, SeatState
from game.engine.live.transitions import Outcome
from game.engine.match import SheetRow
from game.matches.actions import play
from game.matches.models import Match
from game.tables.actions import seating
from game.tables.models import Kind
from ledger.actions import wallets
from ledger.models import Account, Rating, Reputation
from tests.support.tables import fresh, running_table


def balance(member):
    return Account.objects.get(member=member).balance


def balances(members):
    return list(map(balance, members))


def set_balance(member, amount):
    wallets.adjust(member, amount - balance(member), "For a test", uuid.uuid4())


def ratings(members, game="ihaleli"):
    return [Rating.objects.get(member=member, game=game).value for member in members]


def assert_books_balance():
    report = io.StringIO()
    try:
        call_command("audit", stdout=report)
    finally:
        assert report.getvalue().startswith("All accounts sum to zero"), report.getvalue()


def finish(table, points, left=(), surrendered_by=None):
    """Ends a one-deal match, through the action that commits every last move."""
    match = Match.objects.select_related("table").get(pk=table.match_id)
    state = match.state
    row = SheetRow(None, Suit.SPADES, (3,) * 4, (4, 3, 3, 3), points, surrendered_by, tuple(left))
    played = replace(state.match, deal=replace(state.match.deal, phase=Phase.DONE), sheet=(row,))
    players = [SeatState(Control.LEFT) if s in left else p for s, p in enumerate(state.players)]
    ended = replace(state, match=played, players=tuple(players))
    assert play.commit(match, Outcome(ended), timezone.now())
    return match


def played_match(members, points=(40, 30, 20, 10), left=(), surrendered_by=None, **settings):
    """Rated unless the settings say otherwise. Afterwards, everyone has stood up."""
    table = running_table(members, **{"kind": Kind.PUBLIC, "stake": 100, "length": 1, **settings})
    match = finish(table, points, left, surrendered_by)
    for seat in fresh(table).seats.of_members():
        seating.stand_up(table.pk, seat.member)
    return match


def establish(members):
    """As if each had played many rated matches elsewhere, so that theirs count in full."""
    Reputation.objects.bulk_create(
        Reputation(member=member, matches=100, established=True) for member in members
    )
    return members
