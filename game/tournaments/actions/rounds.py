"""A round: seating it, starting all its tables in one transaction, and keeping its score."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts import compiled
from accounts.models import Block, Member
from game import outages
from game.engine.seats import BySeat
from game.engine.tournament import FEWEST_PLAYERS, Lineup, Team, seating
from game.engine.tournament.ranking import Score
from game.matches.actions import shared_deals
from game.matches.clocks.models import Vitals
from game.matches.models import Match
from game.outages import contained
from game.refusals import RefusedError
from game.sockets import announce
from game.tables.actions import arranged, pause
from game.tables.actions import lifecycle as tables
from game.tables.models import Competition, Seat, Status, Table
from game.tournaments.actions import alerts, entrants, lifecycle, organising
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.models import Entrant, Round, RoundTable, Tournament
from game.tournaments.scoreboard import Scoreboard

Draw = list[list[int | None]]


class _LatecomerError(Exception):
    """Somebody joined after the players were locked."""


def start(tournament_id: int, organiser: Member, number: int | None = None) -> None:
    """The next round. With `number` it must be that one, so that a stale page starts no other."""
    keep_score(tournament_id)
    tournament = Tournament.objects.get(pk=tournament_id)
    lifecycle.require_organiser(tournament, organiser)
    _start(tournament, number or tournament.rounds_begun + 1)


def _start(tournament: Tournament, number: int) -> None:
    _require_ready(tournament, number)  # before anybody is taken from a seat
    draw_next(tournament)
    while True:
        players = Member.objects.filter(entered__in=tournament.entrants.playing())
        arranged.free_seats(players.exclude(seat__table__in=_last_tables(tournament)))
        with suppress(_LatecomerError), transaction.atomic():
            locking = players.select_for_update(no_key=True, of=("self",)).order_by("pk")
            locked = set(locking.values_list("pk", flat=True))
            with lifecycle.changing(tournament.pk) as tournament:
                _require_ready(tournament, number)
                _begin(tournament, locked)
            return


def _last_tables(tournament: Tournament) -> QuerySet[Table]:
    """Where players still sit, with their result before them."""
    return Table.objects.filter(
        status=Status.FINISHED, competition_url=tournament.get_absolute_url()
    )


def _require_ready(tournament: Tournament, number: int) -> None:
    lifecycle.require_open(tournament)
    pause.require_off()
    if number != tournament.rounds_begun + 1 or tournament.rounds.filter(finished_at=None).exists():
        raise RefusedError(TournamentReason.ROUND_UNDER_WAY)
    players = tournament.entrants.playing().count()
    if players < (least := 1 if tournament.day else FEWEST_PLAYERS):
        raise RefusedError(TournamentReason.TOO_FEW_PLAYERS, least=least)
    if tournament.same_cards and players <= tournament.game.seats:
        raise RefusedError(TournamentReason.ONE_TABLE, least=tournament.game.seats + 1)


def _begin(tournament: Tournament, locked: set[int]) -> None:
    entrants.pair_the_rest(tournament)
    board = Scoreboard(tournament)
    if any(entrant.member_id not in locked for entrant in board.playing):
        raise _LatecomerError
    draw = tournament.draw or _drawn(board)
    closed = tables.close_all(_last_tables(tournament))
    free = locked - _unavailable(locked)
    game, length = tournament.game, tournament.deal_count
    deals = shared_deals.draw(game, length) if tournament.same_cards else None
    tournament.rounds_begun += 1
    tournament.draw = tournament.next_round_at = None
    begun = tournament.rounds.create(number=tournament.rounds_begun, deals=deals)
    _open_tables(begun, draw, [_seating(board.seated(keys), free) for keys in draw])
    tournament.entrants.filter(pk__in=[key for keys in draw for key in keys]).update(has_sat=True)
    announce.tables_changed(closed)  # Last, so that their pages have been told where to go.


def _unavailable(member_ids: set[int]) -> set[int]:
    """A bot plays for those who are in the middle of another match, or banned."""
    busy = Seat.objects.filter(member__in=member_ids)
    banned = organising.bans().filter(member__in=member_ids)
    return {*busy.values_list("member", flat=True), *banned.values_list("member", flat=True)}


def _seating(seated: BySeat[Entrant | None], free: set[int]) -> arranged.Seating:
    return {
        position: entrant.member
        for position, entrant in enumerate(seated)
        if entrant and entrant.member and entrant.member_id in free
    }


def _open_tables(begun: Round, draw: Draw, seatings: list[arranged.Seating]) -> None:
    tournament = begun.tournament
    opened = arranged.start_tables(
        seatings,
        competition=Competition.TOURNAMENT,
        competition_url=tournament.get_absolute_url(),
        mode=tournament.mode,
        options=tournament.options,
        speed=tournament.speed,
        length=tournament.deal_count,
        deals=begun.deals,
        spectators=not tournament.same_cards,
    )
    places = RoundTable.objects.bulk_create(
        RoundTable(round=begun, number=number, seats=keys, match=table.match)
        for number, (keys, table) in enumerate(zip(draw, opened, strict=True), start=1)
    )
    for place, table, here in zip(places, opened, seatings, strict=True):
        alerts.send([member.pk for member in here.values()], place, table)


def draw_next(tournament: Tournament) -> None:
    """Ahead of the round and without the lock: it can take a second, and shows each a partner."""
    if tournament.draw is None and tournament.rounds_begun and tournament.has_rounds_left:
        board = Scoreboard(tournament)
        unchanged = Tournament.objects.filter(pk=tournament.pk, version=tournament.version)
        unchanged.update(draw=_drawn(board), version=F("version") + 1)


def _drawn(board: Scoreboard) -> Draw:
    tournament = board.tournament
    if not (teams := {entrant.team for entrant in board.playing}):
        return []
    lineups = seating.next_round(
        tournament.game,
        teams,
        past=[list(map(board.lineup, board.tables[each])) for each in board.rounds],
        rounds_left=tournament.round_count - tournament.rounds_begun,
        seed=tournament.code,
        fixed_pairs=tournament.fixed_pairs,
        apart=_blocks_among(board.playing) if tournament.day else (),
    )
    return [_entrants_at(lineup, board.teams) for lineup in lineups]


def _blocks_among(playing: Iterable[Entrant]) -> list[tuple[Team, Team]]:
    """For the site's own evening, which no organiser watches over."""
    teams = {entrant.member_id: entrant.team for entrant in playing if entrant.member_id}
    blocks = Block.objects.filter(kind=Block.Kind.BLOCK, member__in=teams, other__in=teams)
    return [(teams[one], teams[other]) for one, other in blocks.values_list("member", "other")]


def _entrants_at(lineup: Lineup, teams: dict[int, list[Entrant]]) -> list[int | None]:
    """A partner who has gone keeps their seat, and a bot plays for them."""
    unseated = {team: iter(teams[team]) for team in lineup if team is not None}
    entrants = (None if team is None else next(unseated[team], None) for team in lineup)
    return [entrant.pk if entrant else None for entrant in entrants]


def to_see_to() -> QuerySet[Tournament]:
    running = Round.objects.filter(finished_at=None).values("tournament")
    undrawn = Q(draw__isnull=True, rounds_begun__gt=0, rounds_begun__lt=F("round_count"))
    rested = Q(next_round_at__lte=compiled.now(), day=None)  # The site's own looks who is there.
    waiting = Q(undrawn | rested, finished_at=None)
    return Tournament.objects.filter(Q(pk__in=running) | waiting)


def see_to_all() -> None:
    """Every two seconds: scores, the next round's seating, and rounds whose break is over."""
    for key in to_see_to().values_list("pk", flat=True):
        with contained(key, "Tournament %s failed"):
            _see_to(key)


def _see_to(tournament_id: int) -> None:
    keep_score(tournament_id)
    tournament = Tournament.objects.get(pk=tournament_id)
    is_due = tournament.next_round_at and tournament.next_round_at <= timezone.now()
    if not is_due or tournament.day or Vitals.read().web_is_down or pause.is_on():
        draw_next(tournament)
    else:
        start_due(tournament)


def start_due(tournament: Tournament) -> None:
    """The next round, whose time has come."""
    try:
        _start(tournament, tournament.rounds_begun + 1)
    except RefusedError as refusal:
        if not isinstance(refusal.reason, TournamentReason):
            raise
        # Too few are left, so it is for the organiser to decide.
        still_due = Tournament.objects.filter(pk=tournament.pk, next_round_at__lte=timezone.now())
        still_due.update(next_round_at=None, version=F("version") + 1)


# Copies the tables' scores to their round, and ends the round with its last table.
# A match never waits for its tournament's lock. The copy is made afterwards, and to make it again
# changes nothing, so a process may die at any point.


def keep_score_after(match: Match) -> None:
    with outages.dispensable(match.table_id, "A round's score"):
        for ended in Round.objects.filter(tables__match=match):
            keep_score(ended.tournament_id)


def keep_score(tournament_id: int) -> None:
    if not _rescored(tournament_id):  # It is looked at without the lock first: most often it is so.
        return
    with lifecycle.changing(tournament_id) as tournament:
        RoundTable.objects.bulk_update(_rescored(tournament_id), ("score_json", "is_over"))
        for over in tournament.rounds.filter(finished_at=None).exclude(tables__is_over=False):
            _end_round(tournament, over)


def _rescored(tournament_id: int) -> list[RoundTable]:
    """The tables whose matches have moved on, with their new scores."""
    running = RoundTable.objects.filter(round__tournament=tournament_id, is_over=False)
    changed = []
    for table in running.select_related("match"):
        match = table.match
        table.is_over = bool(match.finished_at or match.cancelled_at)
        if (score := _score_of(match)) != table.score or table.is_over:
            table.set_score(score)
            changed.append(table)
    return changed


def _score_of(match: Match) -> Score:
    if match.finished_at:
        return Score.final(match.result)
    if match.cancelled_at:
        return Score(missed=match.state.began_as_bots, cancelled=True)
    played = match.state.match
    return Score.so_far(played.running_totals if played else ())


def _end_round(tournament: Tournament, over: Round) -> None:
    over.finished_at = timezone.now()
    over.save(update_fields=["finished_at"])
    alerts.end(over)
    if over.deals:
        shared_deals.reveal(over.deals)
    if tournament.finished_at:
        return
    if not tournament.has_rounds_left:
        lifecycle.finish(tournament)
        return
    if tournament.day:
        _withdraw_absent(tournament, over)
    if tournament.break_minutes:
        pause = timedelta(minutes=tournament.break_minutes) * settings.TIME_SCALE
        tournament.next_round_at = over.finished_at + pause


def _withdraw_absent(evening: Tournament, over: Round) -> None:
    """The site's own evening has no organiser to remove those for whom a bot had to play."""
    absent = [
        key
        for table in over.tables.all()
        for seat, key in enumerate(table.seats)
        if key and not table.score.played(seat)
    ]
    for entrant in evening.entrants.playing().filter(pk__in=absent):
        entrants.drop(evening, entrant, Entrant.State.WITHDRAWN)
