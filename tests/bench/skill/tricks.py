"""Ways of playing worse, or of having it easier. None may raise a player's figure."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from statistics import stdev
from typing import NamedTuple

from game import bots
from game.bots import Bot
from game.engine.cards import rank_of, suit_of
from game.engine.deal import Phase
from game.engine.games import Game, every_game
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import PASS, Call, Move, Play, parse_move
from game.engine.records.record import Record
from game.engine.views import DealView
from game.skill import judge, scale
from game.skill.costs import costs
from game.skill.scale import Loss, Losses
from tests.bench.skill.players import EASY, MEDIUM, bold, instinct, play, slipping

PLAYER = slipping(MEDIUM, 0.2)  # weaker than its stand-in
HARD = 3  # points between the two best moves, at most
ACE = 14


class Way(NamedTuple):
    game: Game
    own: Bot = PLAYER
    rival: Bot = instinct
    across: Bot = instinct  # the partner, in a game of pairs
    avoids: Callable[[DealView], bool] = lambda view: False
    stand_in: Bot = MEDIUM
    drops_lost_matches: bool = False  # as one may at a solo table


def ways(game: Game) -> Iterator[tuple[str, Way]]:
    yield "honest", Way(game)
    yield "always passing", Way(game, own=_passing)
    yield "the clock takes hard choices", Way(game, avoids=_is_hard, stand_in=_as_the_clock)
    yield "leaving each bad deal", Way(game, avoids=_is_bad_deal)
    yield "dropping each lost match", Way(game, drops_lost_matches=True)
    yield "easy bots", Way(game, rival=EASY, across=EASY)
    yield "a friend who bids for every deal", Way(game, across=bold(instinct, 1))
    for other in every_game():
        if other.mode == game.mode and len(rules := other.house_rules) == 1:
            yield "option {}={}".format(*rules.popitem()), Way(other)


def figure(way: Way, matches: int) -> tuple[float, float]:
    """Over so many matches, with its standard error. Every way gets the same cards."""
    game, fit = way.game, scale.FITS[way.game.mode]

    def own(view: DealView, seed: int) -> Move:
        return (way.stand_in if way.avoids(view) else way.own)(view, seed)

    def finished() -> Iterator[Record]:
        players = [own, way.rival, way.across, way.rival][: game.seats]
        for number in count():
            record, match = play(game, players, f"trick {number}", DEFAULT_LENGTH)
            if not way.drops_lost_matches or judge.lead(game, match.totals, 0) > 0:
                yield record

    def losses(record: Record) -> Losses:
        found = [
            cost._replace(turn=cost.turn._replace(is_own=not way.avoids(cost.turn.view)))
            for cost in costs(record, 0)
        ]
        return judge.losses_of(found, fit)

    def pooled(some: list[Losses]) -> float:
        parts = (Loss(*map(sum, zip(*part, strict=True))) for part in zip(*some, strict=True))
        return Losses(*parts).as_a_career.total.figure()

    found = list(map(losses, islice(finished(), matches)))
    jackknife = [pooled(found[:number] + found[number + 1 :]) for number in range(matches)]
    return pooled(found), round(stdev(jackknife) * (matches - 1) / matches**0.5, 1)


def _passing(view: DealView, seed: int) -> Move:
    """Where nobody may pass, it makes the lowest bid."""
    if view.phase is not Phase.BID:
        return PLAYER(view, seed)
    return PASS if str(PASS) in view.legal else Call(view.game.bidding.timeout_bid)


def _is_hard(view: DealView) -> bool:
    if view.phase not in (Phase.BID, Phase.PLAY):
        return False
    gaps = sorted(set(bots.glance(view).values()))
    return len(gaps) > 1 and gaps[1] < HARD < gaps[-1]


def _as_the_clock(view: DealView, seed: int) -> Move:
    if view.phase is Phase.BID:
        return _passing(view, seed)
    cards = [move.card for move in map(parse_move, view.legal) if isinstance(move, Play)]
    return Play(min(cards, key=lambda card: (suit_of(card) is view.trump, rank_of(card))))


def _is_bad_deal(view: DealView) -> bool:
    """The seat has had no ace."""
    played = (card for seat, card in view.plays if seat == view.seat)
    return all(rank_of(card) < ACE for card in (*view.hand, *played))
