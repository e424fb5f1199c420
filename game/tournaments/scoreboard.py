"""A tournament's entrants, rounds and standings, read together in three queries."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import F
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext

from game.engine.seats import BySeat
from game.engine.tournament import Lineup, Team, ranking
from game.engine.tournament.ranking import Standing
from game.tournaments.models import Entrant, Round, RoundTable, Tournament
from ledger.templatetags.numbers import grouped


class Line(NamedTuple):
    standing: Standing
    entrants: list[Entrant]

    @property
    def name(self) -> str:
        return " + ".join(map(str, self.entrants))

    @property
    def percent(self) -> float | None:
        share = self.standing.share
        return None if share is None else round(float(100 * share), 2)

    @property
    def figure(self) -> str:
        """What it is ranked by, for people to read."""
        if self.percent is None:
            return grouped(self.standing.points)
        return gettext("{number}%").format(number=floatformat(self.percent, 1))


class Step(NamedTuple):
    """Of the podium. Its lines share a rank, and so a figure."""

    rank: int
    lines: list[Line]

    @property
    def figure(self) -> str:
        return self.lines[0].figure


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # In this order, so that a round that starts meanwhile names nobody who is unknown here.
        self.rounds = list(tournament.rounds.select_related("deals").order_by("number"))
        self.tables: dict[Round, list[RoundTable]] = {each: [] for each in self.rounds}
        by_key = {each.pk: each for each in self.rounds}
        tables = RoundTable.objects.filter(round__in=self.rounds).order_by("number")
        for table in tables.annotate(match_code=F("match__code")):  # type: ignore[no-redef]
            self.tables[by_key[table.round_id]].append(table)
        entrants = tournament.entrants.select_related("member").order_by("pk")
        self.entrants = {entrant.pk: entrant for entrant in entrants}

    @property
    def under_way(self) -> Round | None:
        return next((each for each in self.rounds if each.finished_at is None), None)

    @cached_property
    def playing(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.is_playing]

    @cached_property
    def teams(self) -> dict[Team, list[Entrant]]:
        """Without those who were replaced, or who went before they had a seat."""
        teams = defaultdict[Team, list[Entrant]](list)
        having_sat = {entrant.team for entrant in self.entrants.values() if entrant.has_sat}
        for entrant in self.entrants.values():
            is_listed = entrant.is_playing or entrant.team in having_sat
            if is_listed and entrant.state != Entrant.State.REPLACED:
                teams[entrant.team].append(entrant)
        return dict(teams)

    @cached_property
    def without_partner(self) -> list[Entrant]:
        teams = self.teams.values() if self.tournament.fixed_pairs else ()
        return [team[0] for team in teams if len(team) == 1 and team[0].is_playing]

    @cached_property
    def counted(self) -> list[Round]:
        """With the same cards, a table's points would tell slower tables how the cards lie."""
        is_live = not self.tournament.same_cards
        return [each for each in self.rounds if each.counts and (each.finished_at or is_live)]

    @cached_property
    def lines(self) -> list[Line]:
        rounds = [
            [(self.lineup(table), table.score) for table in self.tables[each]]
            for each in self.counted
        ]
        ranked = ranking.rank(self.teams, rounds, same_cards=self.tournament.same_cards)
        return [Line(standing, self.teams[standing.team]) for standing in ranked]

    @cached_property
    def having_played(self) -> set[int]:
        """The keys of the entrants who sat through a round that counts."""
        tables = (table for each in self.counted for table in self.tables[each])
        return {
            key
            for table in tables
            for seat, key in enumerate(table.seats)
            if key and table.score.played(seat)
        }

    @cached_property
    def podium(self) -> list[Step]:
        """The first three ranks, once it has ended. After two winners, nobody is second."""
        lines = self.lines if self.tournament.finished_at else []
        steps = (Step(n, [each for each in lines if each.standing.rank == n]) for n in (1, 2, 3))
        return [step for step in steps if step.lines]

    def seated(self, keys: list[int | None]) -> BySeat[Entrant | None]:
        """`keys` is a table of a round, or of the draw."""
        return tuple(self.entrants.get(key) if key else None for key in keys)

    def lineup(self, table: RoundTable) -> Lineup:
        return tuple(entrant.team if entrant else None for entrant in self.seated(table.seats))

    def entrant_of(self, member_id: int | None) -> Entrant | None:
        entrants = self.entrants.values()
        return next((e for e in entrants if e.member_id and e.member_id == member_id), None)
