"""What a winner's latest matches for gold look like. It reads, and writes nothing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from game.farming.models import Ring, Way
from game.matches.models import Player
from game.moderation.models import Verdict
from ledger.models import Circle
from ledger.relations import Relation

LOOKS_BACK = timedelta(days=30)
MOST_MATCHES = 30
# A ring is so many thrown wins in the latest so many matches with close company.
THROWN_WINS, OUT_OF = 3, 5
OFTEN = 3  # matches together
BEYOND_CHANCE = 2.5  # standard deviations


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
        ways = list(map(_way, self._beaten(self.others)))
        return len(ways) > 1 and all(way and way != Way.CARDS for way in ways)

    def _beaten(self, players: list[Player]) -> list[Player]:
        return [each for each in players if (each.place or 0) > (self.own.place or 0)]


def _is_examined(player: Player) -> bool:
    return hasattr(player, "inspection") and player.inspection.done


def _way(player: Player) -> str:
    return player.inspection.way if _is_examined(player) else ""


class Pattern:
    """A run of matches that ends in a win, which comes first."""

    def __init__(self, sittings: list[Sitting]) -> None:
        self._sittings = sittings
        self._wins = [each for each in sittings[:OUT_OF] if each.givers]

    def unexamined(self) -> list[Player]:
        """What the expert should look at next. It stops once too many wins were earned."""
        may_be_thrown = len(self._wins)
        for sitting in self._wins:
            if may_be_thrown < THROWN_WINS:
                break
            if seats := [each for each in sitting.givers if not _is_examined(each)]:
                return seats
            if not any(map(_way, sitting.givers)):
                if sitting is self._wins[0]:  # It adds nothing to what the last look found.
                    break
                may_be_thrown -= 1
        return []

    def throwers(self) -> list[Player]:
        """None, unless there are enough to report."""
        thrown = list(filter(None, map(self._throwers, self._wins)))
        if len(thrown) < THROWN_WINS:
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
        return [p for p in sitting.givers if _way(p) and not self._has_excuse(p, sitting)]

    def _has_excuse(self, player: Player, sitting: Sitting) -> bool:
        """Anyone plays badly or is called away now and then, but not all, or time after time."""
        losers = [each for win in self._wins for each in win.givers]
        theirs = [each for each in losers if each.member_id and each.member_id == player.member_id]
        if _way(player) == Way.CARDS:
            return not (_beyond_chance(theirs) or _beyond_chance(losers))
        if _way(player) in (Way.LEFT, Way.IDLE):
            is_habit = sum(bool(_way(each)) for each in theirs) >= THROWN_WINS
            return not (is_habit or sitting.all_gave_up)
        return False


def _beyond_chance(seats: Iterable[Player]) -> bool:
    """One match has too few choices to tell a cheat from a beginner, so several are added up."""
    found = (each.inspection.against_chance for each in seats if _is_examined(each))
    scores = [score for score in found if score is not None]
    return len(scores) >= THROWN_WINS and sum(scores) / math.sqrt(len(scores)) >= BEYOND_CHANCE


def patterns_of(win: Player) -> list[Pattern]:
    """The winner's matches with any close company, and those with the losers of this one.

    The first finds accounts that are new for each match, and the second those that hide among
    honest matches.
    """
    sittings = _sittings(win)
    if not sittings or sittings[0].own != win or not sittings[0].givers:
        return []
    losers = {each.member_id for each in sittings[0].givers} - {None}
    with_them = [each for each in sittings if any(p.member_id in losers for p in each.close)]
    return [Pattern(sittings), Pattern(with_them)]


def _sittings(win: Player) -> list[Sitting]:
    """Those with close company that staff have not judged, from this one back."""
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
        is_new = circle.relation(member_id, other.member_id) is Relation.CLOSE
        return other.member_id not in cleared - {None} and (is_new or met[other.member_id] >= OFTEN)

    tables = ((player, by_match[player.match_id]) for player in own)
    sittings = (Sitting(player, table, list(filter(is_close, table))) for player, table in tables)
    return [each for each in sittings if each.close]
