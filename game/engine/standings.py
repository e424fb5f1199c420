"""Places and prizes at the end of a match, and the wait of one who keeps quitting rated ones."""

from collections.abc import Collection
from itertools import takewhile

from msgspec import Struct

from game.engine.games import Game
from game.engine.match import MatchState
from game.engine.seats import BySeat, Seat

STAKES = (0, 100, 250, 500, 1_000, 5_000, 10_000)
HIGHEST_STAKE_WITH_BOTS = 250
SITE_PERCENT = 5

QUITS_COUNT_FOR_DAYS = 7
FIRST_WAIT_MINUTES = 5
LONGEST_WAIT_MINUTES = 24 * 60


class Standings(Struct, frozen=True):
    totals: BySeat[int]
    places: BySeat[int]
    prizes: BySeat[int]
    forfeits: tuple[Seat, ...]


def standings(match: MatchState) -> Standings:
    game, totals, forfeited = match.terms.game, match.totals, forfeits(match)
    # A leaver must not drag a partner's place down.
    placed = places(totals, _surrendered(match) if game.partners else forfeited)
    return Standings(totals, placed, prizes(game, placed, match.terms.stake, forfeited), forfeited)


def forfeits(match: MatchState) -> tuple[Seat, ...]:
    """The seats that can win nothing any more."""
    return tuple(sorted(_surrendered(match) | match.left))


def _surrendered(match: MatchState) -> set[Seat]:
    """A pair surrenders together."""
    return {each for seat in match.surrendered_for_gold for each in match.terms.game.side_of(seat)}


def places(totals: BySeat[int], placed_last: Collection[Seat] = ()) -> BySeat[int]:
    """The highest total is first, and equal totals share a place: 1, 1, 3, 4."""
    merits = [(seat not in placed_last, total) for seat, total in enumerate(totals)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def prizes(
    game: Game, placed: BySeat[int], stake: int, forfeited: Collection[Seat] = ()
) -> BySeat[int]:
    """Seats that tie share the prizes of the places they cover, each share rounded down."""
    first, *others = (stakes * stake for stakes in game.prizes)
    by_place = (first * (100 - SITE_PERCENT) // 100, *others)

    def share(place: int) -> int:
        tied = placed.count(place)
        return sum(by_place[place - 1 : place - 1 + tied]) // tied

    return tuple(0 if seat in forfeited else share(place) for seat, place in enumerate(placed))


def contracts(match: MatchState, seat: Seat) -> tuple[int, int]:
    """How many bids the seat played for before any leaving, and how many of them it made."""
    own_rows = takewhile(lambda row: seat not in row.left, match.sheet)
    points = [row.points[seat] for row in own_rows if row.bids[seat] is not None]
    return len(points), sum(each > 0 for each in points)


def minutes_to_wait(recent_quits: int) -> int:
    """One quit is forgiven, since phones ring. After that, each trebles the wait."""
    if recent_quits < 2:
        return 0
    return min(FIRST_WAIT_MINUTES * int(3 ** (recent_quits - 2)), LONGEST_WAIT_MINUTES)
