"""Who is ahead. It is worked out afresh from the tables' scores, so nothing can count twice."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from operator import sub
from typing import NamedTuple, Self

from msgspec import Struct

from game.engine.live.recording import Result
from game.engine.live.transitions import Source
from game.engine.moves import NameTrump, Play, parse_move
from game.engine.seats import BySeat, Seat
from game.engine.tournament import Lineup, Team


class Score(Struct, frozen=True):
    """A table's match, so far. It is stored as JSON."""

    points: tuple[BySeat[int], ...] = ()  # of each deal; in a game of pairs, the pair's
    won: tuple[Seat, ...] = ()
    missed: tuple[Seat, ...] = ()
    cancelled: bool = False  # Those who were there have neither missed the round nor played it.

    @classmethod
    def so_far(cls, running_totals: Sequence[BySeat[int]]) -> Self:
        return cls(_by_deal(running_totals))

    @classmethod
    def final(cls, result: Result) -> Self:
        places = result.standings.places
        missed = {*result.standings.forfeits, *result.record.bots, *_never_moved(result)}
        won = (seat for seat, place in enumerate(places) if place == 1 and seat not in missed)
        return cls(_by_deal(result.running_totals), tuple(won), tuple(sorted(missed)))

    def played(self, seat: Seat) -> bool:
        return not (self.cancelled or seat in self.missed)

    def total(self, seat: Seat) -> int:
        return sum(deal[seat] for deal in self.points)


def _by_deal(running_totals: Sequence[BySeat[int]]) -> tuple[BySeat[int], ...]:
    later = (tuple(map(sub, after, before)) for before, after in pairwise(running_totals))
    return (*running_totals[:1], *later)


def _never_moved(result: Result) -> set[Seat]:
    """A short match can end before one who never came counts as having left it."""
    movers = defaultdict[str, set[Seat]](set)
    game = result.record.terms.game
    for deal, sources in zip(result.record.deals, result.sources, strict=True):
        open_seat = None  # Its cards are the declarer's to choose, unless that is a bot.
        for (seat, spelling), source in zip(deal.moves, sources, strict=True):
            move = parse_move(spelling)
            if isinstance(move, NameTrump) and source != Source.BOT:
                open_seat = game.laid_open(seat)
            if source == Source.MEMBER or not (seat == open_seat and isinstance(move, Play)):
                movers[source].add(seat)
    return (movers[Source.BOT] | movers[Source.CLOCK]) - movers[Source.MEMBER]


class Standing(Struct):
    team: Team
    rank: int | None = None  # None for a team that has played no round
    has_played: bool = False
    points: int = 0
    wins: int = 0
    missed: int = 0  # rounds
    share: Fraction | None = None  # with the same cards: the mean of the deals' scores
    by_round: list[int | None] = []  # points, or None without a seat

    @property
    def merit(self) -> tuple[bool, int, Fraction | int, int]:
        if self.share is None:
            return self.has_played, -self.missed, self.points, self.wins
        return self.has_played, -self.missed, self.share, 0


Round = Sequence[tuple[Lineup, Score]]


def rank(teams: Collection[Team], rounds: Sequence[Round], *, same_cards: bool) -> list[Standing]:
    """The best first. Equals share a rank, and keep the order of `teams`."""
    standings = {team: Standing(team) for team in teams}
    shares = defaultdict[Team, list[Fraction]](list)
    for tables in rounds:
        seats = _seats_by_team(tables)
        for team, standing in standings.items():
            _add_round(standing, seats.get(team))
        if same_cards:
            for team, share in _shares(tables):
                shares[team].append(share)
    if same_cards:
        for team, standing in standings.items():
            standing.share = sum(shares[team], Fraction()) / max(1, len(shares[team]))

    ranked = sorted(standings.values(), key=lambda standing: standing.merit, reverse=True)
    first_with: dict[object, int] = {}
    for place, standing in enumerate(ranked, start=1):
        if standing.has_played:
            standing.rank = first_with.setdefault(standing.merit, place)
    return ranked


def _seats_by_team(tables: Round) -> dict[Team, tuple[Score, list[Seat]]]:
    found: dict[Team, tuple[Score, list[Seat]]] = {}
    for lineup, score in tables:
        for seat, team in enumerate(lineup):
            if team is not None:
                found.setdefault(team, (score, []))[1].append(seat)
    return found


def _add_round(standing: Standing, sat: tuple[Score, list[Seat]] | None) -> None:
    if sat is None:
        standing.by_round.append(None)
        standing.missed += 1
        return
    score, seats = sat
    standing.by_round.append(points := score.total(seats[0]))
    standing.points += points
    standing.wins += all(seat in score.won for seat in seats)
    standing.missed += any(seat in score.missed for seat in seats)
    standing.has_played |= any(map(score.played, seats))


def _shares(tables: Round) -> Iterator[tuple[Team, Fraction]]:
    """One for each team and deal. Bots are not ranked, but they held the cards as others did."""
    scores = [score for _, score in tables]
    for team, (score, seats) in _seats_by_team(tables).items():
        for deal in range(len(score.points)):
            yield team, deal_share(scores, score, deal, seats[0])


def deal_share(scores: Sequence[Score], own: Score, deal: int, seat: Seat) -> Fraction:
    """Of the others who held this seat's cards, the share that `own` beat. A tie counts half."""
    points = own.points[deal][seat]
    held = [score.points[deal][seat] for score in scores if deal < len(score.points)]
    if (others := len(held) - 1) == 0:
        return Fraction(1, 2)  # The other tables' matches were cancelled.
    beaten, tied = sum(each < points for each in held), held.count(points) - 1
    return Fraction(2 * beaten + tied, 2 * others)


# A club's table, from the places at its evenings.
# It goes by places, since match points differ between games and can be negative.


class Finish(NamedTuple):
    player: int | None  # None for a deleted account whose evenings cannot be told from others'
    place: int
    match_points: int


class SeasonLine(Struct):
    player: int
    rank: int = 1
    points: int = 0
    match_points: int = 0
    evenings: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        return self.points, self.match_points


def season_table(evenings: Iterable[Sequence[Finish]]) -> list[SeasonLine]:
    """The best first. An evening gives a point for playing, and one for each who finished lower."""
    lines: dict[int, SeasonLine] = {}
    for finishes in evenings:
        places = sorted(finish.place for finish in finishes)
        for player, place, match_points in finishes:
            if player is not None:
                line = lines.setdefault(player, SeasonLine(player))
                line.points += 1 + len(places) - bisect_right(places, place)
                line.match_points += match_points
                line.evenings += 1

    ranked = sorted(lines.values(), key=lambda line: line.merit, reverse=True)
    for rank, (above, line) in enumerate(pairwise(ranked), start=2):
        line.rank = above.rank if line.merit == above.merit else rank
    return ranked
