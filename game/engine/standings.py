"""Places and prizes at the end of a match."""

from collections.abc import Collection
from itertools import takewhile

from msgspec import Struct

from game.engine.games import Game
from game.engine.match import Match
from game.engine.seats import SEATS, BySeat, Seat, opposite

STAKES = (0, 100, 250, 500, 1_000, 5_000, 10_000)
HIGHEST_STAKE_WITH_BOTS = 250
SITE_PERCENT = 5


class Standings(Struct, frozen=True):
    totals: BySeat[int]
    places: BySeat[int]
    prizes: BySeat[int]
    forfeits: tuple[Seat, ...]


def standings(match: Match) -> Standings:
    surrendered = match.surrendered_for_gold
    if match.terms.game.partners:
        # A pair surrenders together, but a leaver must not drag the partner's place down.
        placed_last = surrendered | {opposite(seat) for seat in surrendered}
    else:
        placed_last = surrendered | match.left
    forfeits = placed_last | match.left
    placed = places(match.totals, placed_last)
    won = prizes(placed, match.terms.stake, forfeits)
    return Standings(match.totals, placed, won, tuple(sorted(forfeits)))


def places(totals: BySeat[int], placed_last: Collection[Seat] = ()) -> BySeat[int]:
    """The highest total is first, and equal totals share a place: 1, 1, 3, 4."""
    merits = [(seat not in placed_last, totals[seat]) for seat in SEATS]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def prizes(placed: BySeat[int], stake: int, forfeits: Collection[Seat] = ()) -> BySeat[int]:
    """Seats that tie share the prizes of the places they cover, each share rounded down."""
    by_place = (3 * stake * (100 - SITE_PERCENT) // 100, stake, 0, 0)

    def share(place: int) -> int:
        tied = placed.count(place)
        return sum(by_place[place - 1 : place - 1 + tied]) // tied

    return tuple(0 if seat in forfeits else share(placed[seat]) for seat in SEATS)


def sides(game: Game) -> tuple[tuple[Seat, ...], ...]:
    """The seats that are placed together."""
    if game.partners:
        return tuple((seat, opposite(seat)) for seat in SEATS[:2])
    return tuple((seat,) for seat in SEATS)


def contracts(match: Match, seat: Seat) -> tuple[int, int]:
    """How many bids the seat played for before any leaving, and how many of them it made."""
    own_rows = takewhile(lambda row: seat not in row.left, match.sheet)
    points = [row.points[seat] for row in own_rows if row.bids[seat] is not None]
    return len(points), sum(each > 0 for each in points)
