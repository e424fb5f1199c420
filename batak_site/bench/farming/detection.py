"""Whom the site reports, when real cards are played, settled and gone through by the expert."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from accounts.models import Member
from batak_site.bench import seeding
from batak_site.bench.farming import styles
from batak_site.bench.farming.styles import Style
from game.actions.farming import cases, search
from game.actions.tables import lobby, seating
from game.engine.games import MODES
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import Leave, Move
from game.engine.views import DealView
from game.models import Inspection, Kind, Match, Ring, Status, Table
from ledger import amounts, audit, skill
from ledger.models import Account, Rating

STRANGERS, STRANGERS_MATCHES = 48, 6
CIRCLES_MATCHES = 8
RING_MATCHES = 5
STAKE = 100
CALLED_AWAY = 0.03  # of an honest member's matches, which they leave

HONEST = (styles.strong, styles.middling, styles.weak, styles.beginner)
# Friends who play only each other. The first two are the most like a ring.
CIRCLES = (
    (styles.strong, styles.beginner, styles.beginner, styles.beginner),
    (styles.strong, styles.beginner, styles.strong, styles.beginner),
    (styles.beginner,) * 4,
    HONEST,
)


class Sitter(NamedTuple):
    member: Member
    style: Style


Lineup = Sequence[Sitter]  # Bots take the seats after them.


class Site:
    def __init__(self, mode: str, rng: Random, length: int = DEFAULT_LENGTH) -> None:
        self.mode, self.game, self.rng, self.length = mode, MODES[mode], rng, length

    def sign_up(self, *ways: Style) -> list[Sitter]:
        return list(map(Sitter, seeding.new_members(len(ways)), ways))

    def play(self, lineup: Lineup, kind: Kind = Kind.PUBLIC) -> None:
        """And lets the search for rings catch up."""
        match = self._start([each.member for each in lineup], kind)
        secrets = tuple(self.rng.randbytes(32).hex() for _ in match.state.secrets)
        match.state = replace(match.state, secrets=secrets)

        def choose(view: DealView) -> Move:
            assert view.seat is not None
            style = lineup[view.seat].style if view.seat < len(lineup) else styles.strong
            if view.seat in left:
                style = styles.strong
            if isinstance(move := style(view, self.rng), Leave):
                left.add(view.seat)
            return move

        left: set[int] = set()  # Bots have their seats.
        seeding.play_ahead(match, choose)
        for each in lineup:
            seating.stand_up_between_matches(each.member)
        match.players.update(quit_at=None)  # The wait after leaving is over.
        while search.advance():
            pass

    def _start(self, members: Sequence[Member], kind: Kind) -> Match:
        draft = Table(mode=self.mode, kind=kind, stake=STAKE, length=self.length)
        table = lobby.open_table(members[0], draft)
        for position, member in enumerate(members[1:], start=1):
            table = lobby.join(table.pk, member, position)
        if table.status == Status.WAITING:
            seating.start(table.pk, members[0], table.version)
        return Match.objects.select_related("table").get(table=table)


def run(mode: str, rng: Random) -> dict[str, Any]:
    site = Site(mode, rng)
    figures = {"honest": honest(site), "cheats": {k: cheat(site, k) for k in kinds_of_cheat(site)}}
    return figures | {"faults_in_the_books": len(list(audit.faults()))}


def honest(
    site: Site, strangers: int = STRANGERS, circles: Sequence[Sequence[Style]] = CIRCLES
) -> dict[str, Any]:
    rng, seats = site.rng, site.game.seats

    def as_life_goes(lineup: Lineup) -> Lineup:
        return [
            s._replace(style=styles.leaving) if rng.random() < CALLED_AWAY else s for s in lineup
        ]

    everyone = site.sign_up(*(HONEST[number % len(HONEST)] for number in range(strangers)))
    for _ in range(STRANGERS_MATCHES):
        rng.shuffle(everyone)
        for first in range(0, strangers, seats):
            site.play(as_life_goes(everyone[first : first + seats]))
    for number, circle in enumerate(circles):
        everyone += (friends := site.sign_up(*circle[:seats]))
        for _ in range(CIRCLES_MATCHES):
            site.play(as_life_goes(friends), Kind.PRIVATE if number % 2 else Kind.PUBLIC)

    members = Member.objects.filter(pk__in=[each.member.pk for each in everyone])
    found = Inspection.objects.filter(player__member__in=members).values_list("way", flat=True)
    return {
        "members": len(everyone),
        "reported": members.filter(played__rings__isnull=False).distinct().count(),
        "seats_inspected": Counter(way or "tried" for way in found),
    }


def _same_accounts(style: Style) -> Callable[[Site], Iterator[Lineup]]:
    def lineups(site: Site) -> Iterator[Lineup]:
        ring = _owner_and(site, *site.sign_up(styles.strong), style=style)
        while True:
            yield ring

    return lineups


def _fresh_accounts(site: Site) -> Iterator[Lineup]:
    [owner] = site.sign_up(styles.strong)
    while True:
        yield _owner_and(site, owner, style=styles.overbidding)


def _owner_and(site: Site, owner: Sitter, style: Style) -> Lineup:
    """The owner's partner tries, of course."""
    partners = site.game.side_of(0)
    ways = (styles.strong if seat in partners else style for seat in site.game.every_seat[1:])
    return [owner, *site.sign_up(*ways)]


def _strangers_partner(site: Site) -> Iterator[Lineup]:
    ring = site.sign_up(styles.strong, styles.overbidding, styles.strong)
    while True:
        yield [*ring, *site.sign_up(styles.middling)]


def _bots_partner(site: Site) -> Iterator[Lineup]:
    """Three friends take turns to sit opposite the bot."""
    friends = seeding.new_members(3)
    while True:
        yield list(map(Sitter, friends, (styles.strong, styles.overbidding, styles.strong)))
        friends = [*friends[1:], friends[0]]


_CHEATS: dict[str, tuple[Callable[[Site], Iterator[Lineup]], Kind]] = {
    "overbidding": (_same_accounts(styles.overbidding), Kind.PUBLIC),
    "underplaying": (_same_accounts(styles.underplaying), Kind.PUBLIC),
    "passive": (_same_accounts(styles.passive), Kind.PUBLIC),
    "leaving": (_same_accounts(styles.leaving), Kind.PUBLIC),
    "fresh_accounts": (_fresh_accounts, Kind.PUBLIC),
    "private_table": (_same_accounts(styles.overbidding), Kind.PRIVATE),
    "strangers_partner": (_strangers_partner, Kind.PUBLIC),
    "bots_partner": (_bots_partner, Kind.PUBLIC),
}


def kinds_of_cheat(site: Site) -> list[str]:
    return [kind for kind in _CHEATS if site.game.partners or not kind.endswith("partner")]


def cheat(site: Site, kind: str) -> dict[str, Any]:
    """Plays five matches. Then staff tick the suspects of the report, if there is one."""
    lineups, table_kind = _CHEATS[kind]
    rings = Ring.objects.exclude(pk__in=list(Ring.objects.values_list("pk", flat=True)))
    reported_after = None
    for played, lineup in zip(range(1, RING_MATCHES + 1), lineups(site), strict=False):
        site.play(lineup, table_kind)
        reported_after = reported_after or (played if rings.exists() else None)
    figures = {"reports": rings.count(), "reported_after": reported_after}
    return figures | (_remedy(ring) if (ring := rings.first()) else {})


def _remedy(ring: Ring) -> dict[str, int]:
    [staff] = seeding.new_members(1)
    cheats = list(ring.members().filter(played__rings=ring).distinct())
    cases.remedy(staff, ring, cheats, "Simulated")
    others = ring.members().exclude(played__rings=ring)
    poorer = Account.objects.filter(member__in=others, balance__lt=amounts.WELCOME)
    lower = Rating.objects.filter(member__in=others, value__lt=skill.STARTING_RATING)
    return {"victims": others.count(), "losses_left": poorer.count() + lower.count()}
