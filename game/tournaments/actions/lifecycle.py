"""The frame around every change to a tournament, and why one may be refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.db import transaction
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.refusals import RefusedError
from game.tournaments.models import Entrant, Tournament
from game.tournaments.scoreboard import Scoreboard

CARD_KEY = "evening_card"


class TournamentReason(TextChoices):
    TOO_MANY_OPEN = (
        "too_many_open",
        _("A member can have %(most)s tournaments open. End one of yours first."),
    )
    NOT_ORGANISER = "not_organiser", _("Only the organiser can do that.")
    ENDED = "ended", _("This tournament has ended.")
    KEPT_OFF_LIST = "kept_off_list", _("The staff have taken it off the public list.")
    BEGUN = "begun", _("The settings cannot change once the first round has begun.")
    NO_ROUNDS_LEFT = "no_rounds_left", _("The last round has begun.")
    ROUND_UNDER_WAY = "round_under_way", _("That round has already begun.")
    TOO_FEW_PLAYERS = "too_few_players", _("A tournament needs at least %(least)s players.")
    ONE_TABLE = "one_table", _("The same cards need two tables, and so at least %(least)s players.")
    FULL = "full", _("All %(most)s places are taken.")
    MORE_HAVE_JOINED = "more_have_joined", _("%(count)s players have joined already.")
    UNWELCOME = "unwelcome", _("You cannot join this tournament.")
    NO_SUCH_PLAYER = "no_such_player", _("That player is not in this tournament.")
    HAS_PLAYED = "has_played", _("A substitute must be someone who has not played yet.")
    CANNOT_PAIR = (
        "cannot_pair",
        _("Only players without a partner can pair up, and a pair that has played stays."),
    )
    CANNOT_TAKE_OVER = (
        "cannot_take_over",
        _("Choose a member who has joined, and has fewer than %(most)s tournaments open."),
    )
    HEIR_BANNED = "heir_banned", _("That member cannot take over at the moment. Choose another.")


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Locks it for the block, then saves it with a new version, by which its pages refresh."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        yield tournament
        tournament.version += 1
        tournament.save()
        if tournament.day:
            forget_card()


def forget_card() -> None:
    """What every home page shows of the site's own evening is cached."""
    transaction.on_commit(lambda: cache.delete(CARD_KEY))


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
