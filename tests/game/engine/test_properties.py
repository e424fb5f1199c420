"""What must hold at every position of a match that is played at random."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from game.engine.bidding import SeatCall
from game.engine.cards import DECK, sort_hand
from game.engine.deal import Phase
from game.engine.games import Speed
from game.engine.live.clock import Timing
from game.engine.live.commands import AddSalt, BotMove, MemberMove, Tick
from game.engine.live.recording import record_of
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import apply
from game.engine.live.views import match_view
from game.engine.match import Terms
from game.engine.moves import Call, Leave, Play, Surrender
from game.engine.records.record import Record
from game.engine.records.referee import judge, replay
from game.engine.refusals import IllegalMoveError
from game.engine.seats import SEATS
from game.engine.timeouts import timeout_move
from tests.support.deals import EVERY_GAME

CASES = [(game, seed) for game in EVERY_GAME for seed in range(5)]


def random_command(state, rng):
    if state.match is None:
        return AddSalt(rng.choice(SEATS), rng.randbytes(16).hex())
    if not state.to_move or (rng.random() < 0.05 and not state.bots_to_move):
        return Tick()
    if rng.random() < 0.015:
        return MemberMove(rng.choice(SEATS), state.step, rng.choice([Surrender(), Leave()]))
    seat = rng.choice(state.to_move)
    command = BotMove if state.players[seat].is_bot else MemberMove
    return command(seat, state.step, rng.choice(state.match.deal.legal_moves(seat)))


@pytest.fixture(scope="module", params=CASES, ids=str)
def played(request):
    """Every state of a three-deal match from its first deal on, and its move log."""
    game, seed = request.param
    rng = random.Random(f"{game}{seed}")
    terms = Terms(game, 3, stake=rng.choice([0, 100]))
    secrets = [rng.randbytes(32).hex() for _ in range(terms.length)]
    state = LiveMatch.begin(terms, Timing.of(game, Speed.NORMAL), secrets, bots=[3], now=0)
    states, log = [], []
    while not state.finished:
        command = random_command(state, rng)
        try:
            outcome = apply(state, command, state.due_at)
        except IllegalMoveError:
            assert isinstance(command.move, Surrender | Leave)
            continue
        state = outcome.state
        log += [(made.deal_index, made.seat, str(made.move)) for made in outcome.moves]
        if state.match:
            states.append(state)
    return states, log


def test_there_is_always_a_legal_move_and_the_clock_picks_one(played):
    for state in played[0]:
        deal = state.match.deal
        assert bool(deal.to_move) == (deal.phase is not Phase.DONE)
        assert (state.due_at is None) == state.finished
        for seat in deal.to_move:
            assert timeout_move(deal, seat) in deal.legal_moves(seat)


def test_exactly_the_listed_moves_are_accepted(played):
    candidates = [*map(Play, DECK), *map(Call, [None, *range(15)])]
    for state in played[0][::7]:
        deal = state.match.deal
        for seat in SEATS:
            listed = deal.legal_moves(seat)
            for move in candidates:
                try:
                    deal.apply(seat, move)
                except IllegalMoveError:
                    assert move not in listed
                else:
                    assert move in listed


def test_cards_are_conserved(played):
    for state in played[0]:
        deal = state.match.deal
        held = [card for hand in deal.hands for card in hand]
        assert sorted(held + [card for _, card in deal.plays]) == sorted(DECK)
        assert sum(deal.tricks_won) == len(deal.plays) // 4


def test_the_record_replays_to_the_same_state(played):
    states, log = played
    record = msgspec.json.decode(msgspec.json.encode(record_of(states[-1], log)), type=Record)
    assert replay(record)[-1] == states[-1].match
    verdict = judge(record)
    assert [deal.fair for deal in verdict.deals] == [True] * 3
    assert sum(verdict.prizes) <= 4 * record.stake


def test_a_stored_state_comes_back_the_same(played):
    for state in played[0]:
        assert msgspec.json.decode(msgspec.json.encode(state), type=LiveMatch) == state


def with_other_secrets(state, viewer, rng):
    """The same position, except for all that `viewer` must not know."""
    deal = state.match.deal
    unseen = [card for seat in SEATS if seat != viewer for card in deal.hands[seat]]
    rng.shuffle(unseen)
    hands = tuple(
        hand if seat == viewer else sort_hand([unseen.pop() for _ in hand])
        for seat, hand in enumerate(deal.hands)
    )
    calls = deal.calls
    if deal.phase is Phase.BID and deal.game.bidding.sealed:
        calls = tuple(
            c if c.seat == viewer else SeatCall(c.seat, rng.randint(3, 13)) for c in calls
        )
    return replace(state, match=replace(state.match, deal=replace(deal, hands=hands, calls=calls)))


def test_no_view_changes_when_what_it_cannot_see_is_swapped(played):
    rng = random.Random(0)
    for state in played[0]:
        for viewer in (*SEATS, None):
            view = match_view(state, viewer, now=0)
            assert match_view(with_other_secrets(state, viewer, rng), viewer, now=0) == view
            frame = msgspec.json.encode(view).decode()
            assert not any(secret in frame for secret in state.secrets[len(state.match.sheet) :])
