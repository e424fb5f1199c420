"""The frame around every change to a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from game.refusals import RefusedError
from game.tournaments.models import Entrant, Tournament
from game.tournaments.refusals import TournamentReason
from game.tournaments.scoreboard import Scoreboard


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Locks it for the block, then saves it with a new version, by which its pages refresh."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        yield tournament
        tournament.version += 1
        tournament.save()


@contextmanager
def organising(tournament_id: int, member: Member) -> Iterator[Tournament]:
    with changing(tournament_id) as tournament:
        require_organiser(tournament, member)
        require_open(tournament)
        yield tournament


def lock_all_of(member: Member) -> list[Tournament]:
    """In their order, for a transaction that goes on to change several."""
    return list(Tournament.objects.of(member).select_for_update(no_key=True).order_by("pk"))


def require_organiser(tournament: Tournament, member: Member) -> None:
    if tournament.organiser_id != member.pk:
        raise RefusedError(TournamentReason.NOT_ORGANISER)


def require_open(tournament: Tournament) -> None:
    if tournament.finished_at:
        raise RefusedError(TournamentReason.ENDED)


def finish(tournament: Tournament) -> None:
    """For one that is being changed. A round under way is played out, and does not count."""
    tournament.rounds.filter(finished_at=None).update(counts=False)
    tournament.finished_at = timezone.now()
    tournament.draw = tournament.next_round_at = None
    board = Scoreboard(tournament)
    for standing, entrants in board.lines:
        for entrant in entrants:
            if entrant.pk in board.having_played:
                entrant.place, entrant.points = standing.rank, standing.points
    Entrant.objects.bulk_update(board.entrants.values(), ("place", "points"))
