"""Joining and going, substitutes, and who is whose partner in fixed pairs."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F, Max

from accounts.models import Block, Member
from game.chat import sayings
from game.engine.live.commands import MemberMove
from game.engine.moves import Leave
from game.inbox import actions as inbox
from game.matches.actions import play
from game.refusals import RefusedError
from game.tables.actions import entry
from game.tables.models import Seat
from game.tournaments.actions import alerts, lifecycle
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.models import Entrant, Tournament
from game.tournaments.notices import EntryChanged, EveningBegun, StartsSoon
from game.tournaments.scoreboard import Scoreboard

State = Entrant.State


@transaction.atomic
def join(tournament_id: int, member: Member) -> None:
    """From the next round. One who withdrew comes back with their points."""
    entry.lock_member(member)
    with lifecycle.changing(tournament_id) as tournament:
        own = tournament.entrants.filter(member=member).first()
        if own and own.is_playing:
            return
        if _is_blocked(tournament, member) or (own and own.state != State.WITHDRAWN):
            raise RefusedError(TournamentReason.UNWELCOME)
        _admit(tournament, own or Entrant(member=member, team=_new_team(tournament)))
        if tournament.day and tournament.rounds_begun:
            inbox.withdraw(EveningBegun, tournament.code, member)


def _is_blocked(tournament: Tournament, member: Member) -> bool:
    blocks = Block.objects.filter(other=member, kind=Block.Kind.BLOCK)
    return blocks.filter(member=tournament.organiser_id).exists()


def _admit(tournament: Tournament, entrant: Entrant) -> None:
    lifecycle.require_open(tournament)
    if not (tournament.has_rounds_left or entrant.has_sat):
        raise RefusedError(TournamentReason.NO_ROUNDS_LEFT)
    if tournament.entrants.playing().count() >= tournament.places:
        raise RefusedError(TournamentReason.FULL, most=tournament.places)
    entrant.tournament, entrant.state = tournament, State.PLAYING
    entrant.save()
    tournament.draw = None


def _new_team(tournament: Tournament) -> int:
    last: int = tournament.entrants.aggregate(last=Max("team", default=0))["last"]
    return last + 1


def withdraw(tournament_id: int, member: Member) -> None:
    """A match under way is theirs to finish or to leave."""
    with lifecycle.changing(tournament_id) as tournament:
        lifecycle.require_open(tournament)
        if own := tournament.entrants.playing().filter(member=member).first():
            drop(tournament, own, State.WITHDRAWN)
        if tournament.has_reminded:
            inbox.withdraw(StartsSoon, tournament.code, member)


def withdraw_from_all(member: Member) -> None:
    """For one who will not be back, and whose row is locked."""
    for key in _open_entered_by(member):
        with suppress(RefusedError):  # It has just ended.
            withdraw(key, member)


def carry_over(guest: Member, member: Member) -> None:
    """A guest who logs in goes on under their own name, with their points. Both rows are locked."""
    for key in _open_entered_by(guest):
        with lifecycle.changing(key) as tournament:
            is_in = tournament.entrants.filter(member=member).exists()
            if not (is_in or _is_blocked(tournament, member)):
                tournament.entrants.filter(member=guest).update(member=member)
    withdraw_from_all(guest)


def _open_entered_by(member: Member) -> list[int]:
    entered = Tournament.objects.open().filter(entrants__member=member)
    return list(entered.order_by("pk").values_list("pk", flat=True))


def drop(tournament: Tournament, entrant: Entrant, state: Entrant.State) -> None:
    """For a tournament that is being changed. A row that holds no result and bars nobody goes."""
    tournament.draw = None
    row = tournament.entrants.filter(pk=entrant.pk)
    if entrant.has_sat or _is_substitute(tournament, entrant):
        row.exclude(state=State.REPLACED).update(state=state)
    elif state == State.REMOVED:
        row.update(state=state, team=_new_team(tournament))
    else:
        row.delete()


def _is_substitute(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.entrants.filter(team=entrant.team, state=State.REPLACED).exists()


def remove(
    tournament_id: int, organiser: Member, entrant_id: int, *, after_match: bool = False
) -> None:
    """They cannot join again unless they are taken back.

    Without `after_match`, a bot finishes their match, and nothing gives them that round back.
    """
    with lifecycle.organising(tournament_id, organiser) as tournament:
        take_out(tournament, find(tournament, entrant_id), after_match=after_match)


def take_out(tournament: Tournament, entrant: Entrant, *, after_match: bool = False) -> None:
    """For a tournament that is being changed."""
    if entrant.state != State.REMOVED:
        drop(tournament, entrant, State.REMOVED)
        alerts.tell(tournament, [entrant.member_id], EntryChanged("removed"))
    seat = tournament.seats_in_play().filter(member=entrant.member_id).first()
    if seat and not after_match and hand_to_bot(seat):
        _bar(seat)


def hand_to_bot(seat: Seat) -> bool:
    """False if the match has just ended."""
    assert seat.table.match_id is not None
    with suppress(RefusedError), transaction.atomic():
        play.submit(seat.table.match_id, MemberMove(seat.position, "", Leave()))
        return True
    return False


def _bar(seat: Seat) -> None:
    table = seat.table
    assert seat.member is not None
    table.barred.add(seat.member)  # by which the table's pages know that they did not choose to go
    alerts.answer(seat.member)
    alerts.tell_table(table, sayings.TAKEN_OUT, seat.position)


def take_back(tournament_id: int, organiser: Member, entrant_id: int) -> None:
    with lifecycle.organising(tournament_id, organiser) as tournament:
        readmit(tournament, find(tournament, entrant_id))


def readmit(tournament: Tournament, entrant: Entrant) -> None:
    """For a tournament that is being changed."""
    if entrant.state == State.REMOVED and entrant.member_id:
        _admit(tournament, entrant)
        alerts.tell(tournament, [entrant.member_id], EntryChanged("taken_back"))


def replace(tournament_id: int, organiser: Member, entrant_id: int, substitute_id: int) -> None:
    """From the next round, the substitute has the other's points and partner."""
    with lifecycle.organising(tournament_id, organiser) as tournament:
        entrant, substitute = find(tournament, entrant_id), find(tournament, substitute_id)
        if not _is_unbound(tournament, substitute) or substitute.team == entrant.team:
            raise RefusedError(TournamentReason.HAS_PLAYED)
        tournament.entrants.filter(pk=entrant.pk).update(state=State.REPLACED)
        _move(tournament, substitute, entrant.team)
        alerts.tell(tournament, [entrant.member_id], EntryChanged("replaced"))
        alerts.tell(tournament, [substitute.member_id], EntryChanged("substitute"))


def pair_up(tournament_id: int, member: Member, entrant_id: int, partner_id: int) -> None:
    """By one of the two, or by the organiser."""
    with lifecycle.changing(tournament_id) as tournament:
        lifecycle.require_open(tournament)
        pair = [find(tournament, entrant_id), find(tournament, partner_id)]
        if member.pk not in [entrant.member_id for entrant in pair]:
            lifecycle.require_organiser(tournament, member)
        if pair[0] != pair[1] and pair[0].team == pair[1].team:
            return
        alone = {*pair} & {*Scoreboard(tournament).without_partner}
        if len(alone) < 2 or not _paired(tournament, *pair):
            raise RefusedError(TournamentReason.CANNOT_PAIR)


def part(tournament_id: int, member: Member, entrant_id: int) -> None:
    """By one of a pair that has not played together, or by the organiser."""
    with lifecycle.changing(tournament_id) as tournament:
        lifecycle.require_open(tournament)
        pair = tournament.entrants.filter(team=find(tournament, entrant_id).team)
        if not pair.filter(member=member).exists():
            lifecycle.require_organiser(tournament, member)
        unbound = [entrant for entrant in pair if _is_unbound(tournament, entrant)]
        if not unbound:
            raise RefusedError(TournamentReason.CANNOT_PAIR)
        _move(tournament, unbound[-1], _new_team(tournament))


def part_all(tournament: Tournament) -> None:
    """For a tournament that is being changed, before its first round."""
    tournament.entrants.filter(state=State.REPLACED).update(state=State.REMOVED)
    tournament.entrants.update(team=F("pk"))


def pair_the_rest(tournament: Tournament) -> None:
    """For a tournament that is being changed: in the order in which they came."""
    waiting: Entrant | None = None
    for entrant in Scoreboard(tournament).without_partner:
        waiting = None if waiting and _paired(tournament, waiting, entrant) else entrant


def _paired(tournament: Tournament, first: Entrant, second: Entrant) -> bool:
    """False if each has points of their own, since neither's can be given up."""
    for newcomer, partner in ((second, first), (first, second)):
        if _is_unbound(tournament, newcomer):
            _move(tournament, newcomer, partner.team)
            return True
    return False


def _is_unbound(tournament: Tournament, entrant: Entrant) -> bool:
    """Whether they may go to another team: no result hangs on them."""
    return entrant.is_playing and not entrant.has_sat and not _is_substitute(tournament, entrant)


def _move(tournament: Tournament, entrant: Entrant, team: int) -> None:
    tournament.entrants.filter(pk=entrant.pk).update(team=team)
    tournament.draw = None


def find(tournament: Tournament, entrant_id: int) -> Entrant:
    listed = tournament.entrants.exclude(state=State.REPLACED)
    if entrant := listed.filter(pk=entrant_id).first():
        return entrant
    raise RefusedError(TournamentReason.NO_SUCH_PLAYER)
