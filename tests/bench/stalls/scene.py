"""What the jobs work on, made through `Site.call`."""

import time
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.actions import guests
from accounts.models import Member
from game.clubs import actions as clubs
from game.clubs.models import MOST_MEMBERS, Membership
from game.daily import actions as daily_actions
from game.daily.models import ONE_DAY, DailyMatch, end_of, today
from game.engine import daily
from game.engine.games import MODES
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import Move, parse_move
from game.engine.views import DealView
from game.matches.actions import shared_deals
from game.matches.models import Match, Player
from game.tables.actions import lobby
from game.tables.models import BotLevel, Kind, Status, Table
from game.tournaments.actions import entrants, organising, rounds
from game.tournaments.models import Tournament
from tests.bench import seeding
from tests.bench.load.seeding import Seated, seed
from tests.bench.waiting import wait_for

GUESTS = (600, 5_000)
PAST_DAYS = 15  # of four matches each
CAREER = 2_000  # matches

_UNUSED = "Misafir-"


class Props(NamedTuple):
    tables: list[Seated]
    guest: str  # a session's key
    veteran: str  # likewise. They have a long career, and manage the club.
    club: str
    pictures: list[str]
    past_matches: list[tuple[str, str]]  # the day and the mode


def build(tables: int) -> Props:
    with transaction.atomic():
        [veteran] = seeding.new_members(1)
        solo = lobby.practise(veteran, "ihaleli", BotLevel.EASY, DEFAULT_LENGTH).matches.get()
        seeding.play_ahead(solo, _first_legal)
        _copy(solo, [veteran] * (CAREER - 1))
        _copy(solo, _accounts(_UNUSED, sum(GUESTS), is_guest=True))
        club = clubs.found(veteran, "Moda Lokali")
        regulars = _accounts("Uye", MOST_MEMBERS - 1, is_guest=False)
        Membership.objects.bulk_create(Membership(club=club, member=each) for each in regulars)
        pictures = [reverse("challenge_picture", args=[solo.code]), _podium()]
        past_matches = _past_matches()
    return Props(
        seed(tables, alone=False, stalled=0, finished=0)[0],
        seeding.log_in(guests.create()),
        seeding.log_in(veteran),
        club.get_absolute_url(),
        pictures,
        past_matches,
    )


def forget_guests(count: int) -> tuple[float, float]:
    """From when their time is up until the site has purged them."""
    keys = Member.objects.filter(username__startswith=_UNUSED).values_list("pk", flat=True)
    doomed = Member.objects.filter(pk__among=list(keys[:count]))
    doomed.update(date_joined=timezone.now() - guests.KEPT_IF_NEVER_SEEN)
    began = time.monotonic()
    wait_for(lambda: not doomed.exists(), "the purge", timeout=900, pause=0.25)
    return began, time.monotonic()


def begin_todays_match() -> tuple[float, float]:
    """From a day's first try until the expert has played the same cards."""
    match = daily_actions.matches_of(today())["ihaleli"]
    daily_actions.play(seeding.new_members(1)[0], match)
    began, waiting = time.monotonic(), DailyMatch.objects.filter(pk=match.pk, expert_json="")
    wait_for(lambda: not waiting.exists(), "the expert", timeout=900, pause=0.25)
    return began, time.monotonic()


def _first_legal(view: DealView) -> Move:
    return parse_move(view.legal[0])


def _accounts(prefix: str, count: int, *, is_guest: bool) -> list[Member]:
    names = (f"{prefix}{number}" for number in range(count))
    return Member.objects.bulk_create(
        Member(username=name, name_key=name.lower(), is_guest=is_guest) for name in names
    )


def _copy(solo: Match, members: list[Member]) -> None:
    """For each of them, a table with that finished match."""
    match = Match.objects.values("state_json", "result_json", "finished_at").get(pk=solo.pk)
    player = solo.players.values("seat", "kind", "place", "points", "gold").get()
    tables = Table.objects.bulk_create(
        Table(kind=Kind.PRACTICE, status=Status.CLOSED, chosen_by=each) for each in members
    )
    copies = Match.objects.bulk_create((Match(table=table, **match) for table in tables), 500)
    Player.objects.bulk_create(
        Player(match=copy, member=member, **player)
        for copy, member in zip(copies, members, strict=True)
    )


def _podium() -> str:
    players = seeding.new_members(4)
    evening = organising.create(players[0], Tournament(name="Cuma", round_count=1, deal_count=1))
    for player in players:
        entrants.join(evening.pk, player)
    rounds.start(evening.pk, players[0])
    seeding.play_ahead(Match.objects.get(players__member=players[0]), _first_legal)
    rounds.keep_score(evening.pk)
    return f"{evening.get_absolute_url()}podium.png"


def _past_matches() -> list[tuple[str, str]]:
    past = [(today() - (1 + n) * ONE_DAY, mode) for n in range(PAST_DAYS) for mode in daily.MODES]
    for day, mode in past:
        deals = shared_deals.draw(MODES[mode], daily.LENGTH, end_of(day))
        DailyMatch.objects.create(day=day, mode=mode, deals=deals)
    return [(str(day), mode) for day, mode in past]
