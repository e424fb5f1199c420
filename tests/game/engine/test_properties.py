"""What must hold at every position of a match that is played at random, in every game."""

import random
import re

import msgspec
import pytest
from msgspec.structs import replace

from game.engine.bidding import SeatCall
from game.engine.cards import DECK
from game.engine.deal import Phase
from game.engine.live.clock import Timing
from game.engine.live.commands import AddSalt, BotMove, ClaimRest, MemberMove, Tick
from game.engine.live.recording import Result, result_of
from game.engine.live.state import LiveMatch
from game.engine.live.transitions import apply
from game.engine.live.views import match_view
from game.engine.match import Terms
from game.engine.moves import Bury, Call, Leave, Play, Surrender, parse_move
from game.engine.records.referee import judge, replay
from game.engine.refusals import IllegalMoveError
from game.engine.timeouts import timeout_move
from tests.support.deals import EVERY_GAME

CASES = [(game, seed) for game in EVERY_GAME for seed in range(1 if game.house_rules else 5)]
CARD = re.compile(r'(?<=[" ])[2-9TJQKA][SHDC](?=")')


def random_command(state, rng):
    seats = state.terms.game.every_seat
    if state.match is None:
        return AddSalt(rng.choice(seats), rng.randbytes(16).hex())
    if not state.to_choose or (rng.random() < 0.05 and not state.bots_to_move):
        return Tick()
    if rng.random() < 0.015:
        return MemberMove(rng.choice(seats), state.step, rng.choice([Surrender(), Leave()]))
    seat = rng.choice(state.to_choose)
    view = match_view(state, seat, now=0).deal
    if view.can_claim:
        return ClaimRest(seat, state.step)
    command = BotMove if state.players[seat].is_bot else MemberMove
    return command(seat, state.step, parse_move(rng.choice(view.legal)))


@pytest.fixture(scope="module", params=CASES, ids=str)
def played(request):
    """Every state of a two-deal match from its first deal on, and its move log."""
    game, seed = request.param
    rng = random.Random(f"{game}{seed}")
    terms = Terms(game, 2, stake=rng.choice([0, 100]))
    secrets = [rng.randbytes(32).hex() for _ in range(terms.length)]
    state = LiveMatch.begin(terms, Timing.of(game.speeds[0]), secrets, bots=[2], now=0)
    states, log = [], []
    while not state.finished:
        command = random_command(state, rng)
        try:
            outcome = apply(state, command, state.due_at)
        except IllegalMoveError:
            assert isinstance(command.move, Surrender | Leave)
            continue
        state = outcome.state
        log += [(m.deal_index, m.seat, str(m.move), m.source.value) for m in outcome.moves]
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


def test_exactly_the_moves_in_a_members_view_are_accepted(played):
    candidates = [*map(Play, DECK), *map(Bury, DECK), *map(Call, [None, *range(18)])]
    for state in played[0][::29]:
        for seat in (seat for seat, player in enumerate(state.players) if not player.is_bot):
            listed = match_view(state, seat, now=0).deal.legal
            for move in candidates:
                try:
                    apply(state, MemberMove(seat, state.step, move), now=0)
                except IllegalMoveError:
                    assert str(move) not in listed
                else:
                    assert str(move) in listed


def test_cards_are_conserved(played):
    for state in played[0]:
        deal = state.match.deal
        held = [card for hand in deal.hands for card in hand]
        aside = [*deal.buried, *(() if deal.kitty_taken else deal.kitty)]
        assert sorted(held + aside + [card for _, card in deal.plays]) == sorted(DECK)
        assert sum(deal.tricks_won) == len(deal.plays) // deal.game.seats


def test_the_result_replays_to_the_same_state(played):
    states, log = played
    result = msgspec.json.decode(msgspec.json.encode(result_of(states[-1], log)), type=Result)
    assert replay(result.record)[-1] == states[-1].match
    verdict = judge(result.record)
    assert [deal.fair for deal in verdict.deals] == [True] * 2
    assert verdict.prizes == result.standings.prizes
    assert sum(verdict.prizes) <= len(verdict.prizes) * result.record.stake


def test_a_stored_state_comes_back_the_same(played):
    for state in played[0]:
        assert msgspec.json.decode(msgspec.json.encode(state), type=LiveMatch) == state


def knows_the_kitty(deal, viewer):
    taken = deal.phase is Phase.PLAY or (deal.phase is Phase.BURY and not deal.game.blind)
    return deal.phase is Phase.DONE or (taken and viewer == deal.declarer)


def may_see(deal, viewer):
    """As the rule book has it, and not as the view does."""
    hands = set() if viewer is None else {viewer}
    if deal.phase is Phase.PLAY and getattr(deal.game, "open_hand", False) and deal.game.partners:
        partner = (deal.declarer + 2) % 4
        hands |= {partner, deal.declarer} if viewer == partner else {partner}
    cards = {card for _, card in deal.plays}.union(*(deal.hands[seat] for seat in hands))
    if deal.phase is Phase.DONE or viewer == deal.declarer:
        cards.update(deal.buried)
    return cards.union(deal.kitty if knows_the_kitty(deal, viewer) else ())


def with_other_secrets(state, viewer, rng):
    """The same position, except for all that `viewer` must not know, wherever the state has it."""
    hidden = sorted(set(DECK) - may_see(state.match.deal, viewer))
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    stored = CARD.sub(lambda c: swapped.get(c[0], c[0]), msgspec.json.encode(state).decode())
    state = msgspec.json.decode(stored, type=LiveMatch)
    deal = state.match.deal
    if not knows_the_kitty(deal, viewer):  # A card that was played does not say where it came from.
        deal = replace(deal, kitty=tuple(rng.sample(DECK, len(deal.kitty))))
    if deal.phase is Phase.BID and deal.game.bidding.sealed:
        calls = (
            c if c.seat == viewer else SeatCall(c.seat, rng.randint(3, 13)) for c in deal.calls
        )
        deal = replace(deal, calls=tuple(calls))
    return replace(state, match=replace(state.match, deal=deal))


def test_no_view_and_no_offer_of_a_claim_changes_when_what_it_cannot_see_is_swapped(played):
    rng = random.Random(0)
    for state in played[0]:
        # The seats that have most to do with this position, and one other.
        deal = state.match.deal
        viewers = {*state.to_choose[:1], deal.declarer, rng.choice([*deal.game.every_seat, None])}
        for viewer in viewers:
            view = match_view(state, viewer, now=0)
            assert match_view(with_other_secrets(state, viewer, rng), viewer, now=0) == view
            frame = msgspec.json.encode(view).decode()
            assert set(CARD.findall(frame)) == may_see(deal, viewer)
            assert not any(secret in frame for secret in state.secrets[len(state.match.sheet) :])
