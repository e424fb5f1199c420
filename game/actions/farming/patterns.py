"""What a winner's latest matches for gold look like. It reads, and writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from game.models import Player, Ring, Verdict
from game.models.rings import Way
from ledger.circles import Circle
from ledger.company import Company

LOOKS_BACK = timedelta(days=30)
MOST_MATCHES = 30
# A ring is so many thrown wins in the latest so many matches with close company.
THROWN_WINS, OUT_OF = 3, 5
OFTEN = 3  # matches together


class Sitting(NamedTuple):
    """A match, from one member's seat."""

    own: Player
    others: list[Player]
    close: list[Player]  # those of them who are new, or often at this member's table

    @property
    def givers(self) -> list[Player]:
        """The close company whom the member beat, if that won gold."""
        return self._beaten(self.close) if (self.own.gold or 0) > 0 else []

    @property
    def all_gave_up(self) -> bool:
        beaten = self._beaten(self.others)
        return len(beaten) > 1 and all(map(_way, beaten))

    def _beaten(self, players: list[Player]) -> list[Player]:
        return [each for each in players if (each.place or 0) > (self.own.place or 0)]


def _way(player: Player) -> str:
    return player.inspection.way if hasattr(player, "inspection") else ""


class Pattern:
    """Up to one win, which comes first. Matches that staff have already judged are left out."""

    def __init__(self, win: Player) -> None:
        self._sittings = _sittings(win)
        self._latest = self._sittings[:OUT_OF]
        self._wins = [each for each in self._latest if each.givers]
        self._met = Counter(other.member_id for each in self._latest for other in each.others)
        self._is_possible = len(self._wins) >= THROWN_WINS and self._wins[0].own == win

    def unexamined(self) -> list[Player]:
        """What the expert should look at next. A win that was earned ends the search."""
        for sitting in self._wins if self._is_possible else ():
            if seats := [each for each in sitting.givers if not hasattr(each, "inspection")]:
                return seats
            if not self._throwers(self._wins[0]):
                break
        return []

    def throwers(self) -> list[Player]:
        """None, unless there are enough to report."""
        thrown = list(filter(None, map(self._throwers, self._wins)))
        if not self._is_possible or len(thrown) < THROWN_WINS:
            return []
        return [player for players in thrown for player in players]

    def seats_with(self, throwers: Iterable[Player]) -> list[Player]:
        """Every win over these accounts, whatever the expert made of it, with their seats."""
        seats, member_ids = set(throwers), {each.member_id for each in throwers} - {None}
        found = []
        for sitting in self._sittings:
            if givers := [p for p in sitting.givers if p in seats or p.member_id in member_ids]:
                found += [sitting.own, *givers]
        return found

    def _throwers(self, sitting: Sitting) -> list[Player]:
        def has_excuse(player: Player) -> bool:
            """Phones ring and connections drop, but not for everyone, or time after time."""
            is_habit = player.member_id is not None and self._met[player.member_id] >= OFTEN
            return _way(player) in (Way.LEFT, Way.IDLE) and not (is_habit or sitting.all_gave_up)

        return [each for each in sitting.givers if _way(each) and not has_excuse(each)]


def _sittings(win: Player) -> list[Sitting]:
    """Those with close company, the latest first."""
    assert win.member_id is not None
    member_id, since = win.member_id, timezone.now() - LOOKS_BACK
    for_gold = Player.objects.finished().filter(
        member=member_id, pk__lte=win.pk, match__finished_at__gt=since, match__table__stake__gt=0
    )
    own = list(for_gold.exclude(rings__report__closed_at__gt=since).order_by("-pk")[:MOST_MATCHES])
    others = Player.objects.filter(~Q(member=member_id), match__in=[p.match_id for p in own])
    by_match = defaultdict(list)
    for other in others.select_related("inspection").order_by("pk"):
        by_match[other.match_id].append(other)

    met = Counter(other.member_id for table in by_match.values() for other in table)
    circle = Circle([member_id, *filter(None, met)])
    dismissed = Ring.objects.filter(
        suspects__member=member_id, report__verdict=Verdict.DISMISS, report__closed_at__gt=since
    )
    cleared = set(Player.objects.filter(rings__in=dismissed).values_list("member", flat=True))

    def is_close(other: Player) -> bool:
        is_new = circle.company(member_id, other.member_id) is Company.CLOSE
        return other.member_id not in cleared - {None} and (is_new or met[other.member_id] >= OFTEN)

    tables = ((player, by_match[player.match_id]) for player in own)
    sittings = (Sitting(player, table, list(filter(is_close, table))) for player, table in tables)
    return [each for each in sittings if each.close]
