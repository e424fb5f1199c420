"""What staff do with a tournament. In the site's own evening they stand in for an organiser."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.actions import staff
from accounts.models import Deed, Member
from game.refusals import RefusedError
from game.tournaments.actions import entrants, lifecycle, listing, organising, reminders
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.models import Entrant, Tournament


def keep_off_list(tournament_id: int, moderator: Member, *, off: bool) -> None:
    with lifecycle.changing(tournament_id) as tournament:
        listing.keep_off(tournament, moderator, tournament.organiser, off=off)


def call_off(tournament_id: int, moderator: Member) -> None:
    with _overseeing(tournament_id) as evening:
        staff.log(moderator, Deed.CALL_OFF, None, evening.get_absolute_url())
        reminders.take_back(evening)
        organising.end_now(evening)


def set_removed(tournament_id: int, moderator: Member, entrant_id: int, *, removed: bool) -> None:
    with _overseeing(tournament_id) as evening:
        entrant = entrants.find(evening, entrant_id)
        if entrant.member is None or removed == (entrant.state == Entrant.State.REMOVED):
            return
        staff.require_authority(moderator, entrant.member)
        deed = Deed.TAKE_OUT if removed else Deed.TAKE_BACK
        staff.log(moderator, deed, entrant.member, evening.get_absolute_url())
        if removed:
            entrants.take_out(evening, entrant)
        else:
            entrants.readmit(evening, entrant)


@contextmanager
def _overseeing(tournament_id: int) -> Iterator[Tournament]:
    with lifecycle.changing(tournament_id) as evening:
        if not evening.day:
            raise RefusedError(TournamentReason.NOT_ORGANISER)
        lifecycle.require_open(evening)
        yield evening
