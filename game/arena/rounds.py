"""A round: the same cards played four times, with the candidate in each seat."""

import hashlib
import random
import time
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import asdict

from game.arena.players import Player
from game.engine import shuffle
from game.engine.deal import Deal
from game.engine.games import Game
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.seats import SEATS, BySeat, Seat, opposite
from game.engine.views import deal_view

NO_SALTS = (shuffle.NO_SALT,) * len(SEATS)


class ArenaRecord(Record, frozen=True, kw_only=True):
    candidate: Seat


class Outcome(NamedTuple):
    """One deal, from the candidate's side."""

    record: ArenaRecord
    margin: float
    contract_made: bool | None  # None if it had no contract
    cpu_seconds: list[float]  # for each of its decisions


Round = BySeat[Outcome]


def play_round(game: Game, candidate: Player, opponent: Player, seed: int, number: int) -> Round:
    """The cards depend on the seed and the round's number alone, not on who plays them."""
    secret = hashlib.sha256(f"cards {seed} {number}".encode()).hexdigest()
    hands = shuffle.hands(secret, NO_SALTS)
    start = Deal.begin(game, shuffle.first_dealer(secret, NO_SALTS), hands)
    seeds = random.Random(f"moves {seed} {number}")
    return tuple(_play(start, secret, seat, candidate, opponent, seeds) for seat in SEATS)


def margin(deal: Deal, seat: Seat) -> float:
    """A seat's points less the mean of the others'; with partners, pair against pair."""
    points = deal.points
    if deal.game.partners:
        return 2 * (points[seat] + points[opposite(seat)]) - sum(points)
    return points[seat] - fmean(points[other] for other in SEATS if other != seat)


def _play(
    start: Deal, secret: str, seat: Seat, candidate: Player, opponent: Player, seeds: random.Random
) -> Outcome:
    deal, moves, cpu_seconds = start, [], []
    while to_move := deal.to_move:
        mover = to_move[0]
        view, seed = deal_view(deal, mover), seeds.getrandbits(64)
        if mover == seat:
            began = time.process_time()
            move = candidate(view, seed)
            cpu_seconds.append(time.process_time() - began)
        else:
            move = opponent(view, seed)
        deal = deal.apply(mover, move)
        moves.append((mover, str(move)))

    recorded = DealRecord(
        dealer=start.dealer,
        commitment=shuffle.commitment(secret),
        secret=secret,
        hands=start.hands,
        moves=tuple(moves),
    )
    record = ArenaRecord(
        format=FORMAT,
        variant=deal.game.variant,
        options=asdict(deal.game),
        length=1,
        bots=SEATS,
        deals=(recorded,),
        candidate=seat,
    )
    contract_made = None if deal.bids[seat] is None else deal.points[seat] > 0
    return Outcome(record, margin(deal, seat), contract_made, cpu_seconds)
