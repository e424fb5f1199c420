"""A round: the same cards played again and again, with the candidate in each seat."""

import hashlib
import random
import time
from statistics import fmean
from typing import NamedTuple

from game.arena import ArenaError
from game.bots import Bot
from game.engine import shuffle
from game.engine.games import Game
from game.engine.match import MatchState, Terms
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.seats import Seat, Side
from game.engine.views import deal_view


class Format(NamedTuple):
    game: Game
    pair: bool = False  # whether the candidate takes both seats of a side
    length: int | None = None  # of a match; None for deals by themselves, which have no score
    hide_score: bool = False  # from the opponent


class ArenaRecord(Record, frozen=True, kw_only=True):
    candidate: Seat  # of a pair, the first


class Outcome(NamedTuple):
    """One play of a round's cards, from the candidate's side."""

    record: ArenaRecord
    margin: float  # for each deal: its side's points less the mean of the other sides'
    win: float  # its share of first place
    contracts_made: list[bool]
    cpu_seconds: list[float]  # for each of its decisions


Round = tuple[Outcome, ...]


def play_round(form: Format, candidate: Bot, opponent: Bot, seed: int, number: int) -> Round:
    """The cards depend on the seed and the round's number alone, not on who plays them."""
    game, length = form.game, form.length or 1
    numbers = range(number * length, (number + 1) * length)
    line_ups = game.sides if form.pair else [(seat,) for seat in game.every_seat]
    return tuple(_Play(form, candidate, opponent, seats).run(seed, numbers) for seats in line_ups)


class _Play:
    def __init__(self, form: Format, candidate: Bot, opponent: Bot, seats: Side) -> None:
        self._form, self._game = form, form.game
        self._candidate, self._opponent, self._seats = candidate, opponent, seats
        self._cpu_seconds: list[float] = []

    def run(self, seed: int, numbers: range) -> Outcome:
        game, recorded = self._game, list[DealRecord]()
        salts = (shuffle.NO_SALT,) * game.seats
        secrets = [hashlib.sha256(f"cards {seed} {n}".encode()).hexdigest() for n in numbers]
        dealer = shuffle.first_dealer(secrets[0], salts)
        match: MatchState | None = None
        for number, secret in zip(numbers, secrets, strict=True):
            cards = shuffle.shuffled(game, secret, salts)
            terms = Terms(game, len(numbers))
            start = match.next_deal(*cards) if match else MatchState.begin(terms, dealer, *cards)
            try:
                match, moves = self._play_deal(start, random.Random(f"moves {seed} {number}"))
            except ArenaError as error:
                raise ArenaError(f"deal {number + 1}: {error}", error.view) from None
            recorded.append(
                DealRecord(
                    dealer=start.deal.dealer,
                    commitment=shuffle.commitment(secret),
                    secret=secret,
                    hands=start.deal.hands,
                    kitty=cards.kitty or None,
                    moves=tuple(moves),
                )
            )
        assert match is not None, "a round has a deal"
        return self._outcome(match, tuple(recorded))

    def _play_deal(
        self, match: MatchState, seeds: random.Random
    ) -> tuple[MatchState, list[tuple[Seat, str]]]:
        """Every play of a deal has the same seeds, so plays differ only where the players do."""
        moves, score = [], match.score if self._form.length else None
        while to_move := match.deal.to_move:
            due, seed = to_move[0], seeds.getrandbits(64)
            chooser = match.deal.chooser(due)
            if chooser in self._seats:
                view = deal_view(match.deal, chooser, score=score)
                began = time.process_time()
                move = self._candidate(view, seed)
                self._cpu_seconds.append(time.process_time() - began)
            else:
                told = None if self._form.hide_score else score
                move = self._opponent(deal_view(match.deal, chooser, score=told), seed)
            match = match.apply(due, move)
            moves.append((due, str(move)))
        return match, moves

    def _outcome(self, match: MatchState, deals: tuple[DealRecord, ...]) -> Outcome:
        game, seat = self._game, self._seats[0]
        own = match.totals[seat]
        others = [match.totals[side[0]] for side in game.sides if seat not in side]
        record = ArenaRecord(
            format=FORMAT,
            variant=game.variant,
            options=game.options,
            length=len(deals),
            bots=tuple(game.every_seat),
            salts=(shuffle.NO_SALT,) * game.seats,
            deals=deals,
            candidate=seat,
        )
        return Outcome(
            record,
            margin=(own - fmean(others)) / len(deals),
            win=(own >= max(others)) / (1 + others.count(own)),
            contracts_made=[
                row.points[bidder] > 0
                for row in match.sheet
                for bidder in self._seats
                if row.bids[bidder] is not None
            ],
            cpu_seconds=self._cpu_seconds,
        )
