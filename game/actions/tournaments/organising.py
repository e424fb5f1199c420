"""What an organiser does with a tournament as a whole."""

from copy import copy

from django.db import transaction

from accounts.actions import members, staff
from accounts.models import Deed, Member
from game.actions import announce
from game.actions.community import chat
from game.actions.tables import entry
from game.actions.tournaments import entrants, lifecycle
from game.models import Entrant, Table, Tournament
from game.models.tournaments import MOST_OPEN, SETTINGS
from game.wording.tournaments import TournamentReason, TournamentRefusedError


@transaction.atomic
def create(organiser: Member, draft: Tournament) -> Tournament:
    """A new tournament with `draft`'s settings. The draft may be an earlier one."""
    entry.lock_member(organiser)
    if not _has_room(organiser):
        raise TournamentRefusedError(TournamentReason.TOO_MANY_OPEN, most=MOST_OPEN)
    settings = {name: getattr(draft, name) for name in SETTINGS}
    named_by = organiser if draft.name else None
    return Tournament.objects.create(organiser=organiser, named_by=named_by, **settings)


def _has_room(organiser: Member) -> bool:
    return Tournament.objects.open().filter(organiser=organiser).count() < MOST_OPEN


def change_settings(tournament_id: int, organiser: Member, draft: Tournament) -> None:
    with lifecycle.organising(tournament_id, organiser) as tournament:
        if tournament.rounds_begun:
            raise TournamentRefusedError(TournamentReason.BEGUN)
        if (count := tournament.entrants.playing().count()) > draft.places:
            raise TournamentRefusedError(TournamentReason.MORE_HAVE_JOINED, count=count)
        if tournament.fixed_pairs and not draft.fixed_pairs:
            entrants.part_all(tournament)
        if draft.name != tournament.name:
            tournament.named_by = organiser
        for name in SETTINGS:
            setattr(tournament, name, getattr(draft, name))


@transaction.atomic
def tell_all(tournament_id: int, organiser: Member, typed: str) -> None:
    """On the tournament's page, and in the chat of the latest round's tables."""
    draft = chat.text_line(chat.tidied(typed))
    chat.require_voice(organiser)
    chat.require_a_pause(organiser)
    with lifecycle.organising(tournament_id, organiser) as tournament:
        tournament.notice = draft.text
        latest = tournament.rounds.filter(number=tournament.rounds_begun)
        for table in Table.objects.filter(match__in=latest.values("tables__match")):
            line = copy(draft)
            line.table, line.match_id, line.member = table, table.match_id, organiser
            line.save()
            announce.chat_changed(table, [line])


def hold(tournament_id: int, organiser: Member) -> None:
    """The next round waits for the organiser, however short the break was to be."""
    with lifecycle.organising(tournament_id, organiser) as tournament:
        tournament.next_round_at = None


@transaction.atomic
def hand_over(tournament_id: int, organiser: Member, entrant_id: int) -> None:
    cannot = TournamentRefusedError(TournamentReason.CANNOT_TAKE_OVER, most=MOST_OPEN)
    joined = Member.objects.filter(entered=entrant_id, entered__tournament=tournament_id)
    heir = joined.filter(is_guest=False).first()
    if heir is None or not members.lock(organiser, heir):
        raise cannot
    with lifecycle.organising(tournament_id, organiser) as tournament:
        if heir != organiser and not _has_room(heir):
            raise cannot
        tournament.organiser, tournament.notice = heir, ""


def end(tournament_id: int, organiser: Member, *, after_this_round: bool = False) -> None:
    with lifecycle.organising(tournament_id, organiser) as tournament:
        if after_this_round and tournament.rounds.filter(finished_at=None).exists():
            tournament.round_count, tournament.draw = tournament.rounds_begun, None
        else:
            lifecycle.finish(tournament)


def remove_name(tournament_id: int, moderator: Member) -> None:
    with lifecycle.changing(tournament_id) as tournament:
        if author := tournament.named_by:
            staff.require_authority(moderator, author)
            staff.log(moderator, Deed.RENAME, author, tournament.get_absolute_url())
            tournament.name, tournament.named_by = "", None


def forget(member: Member) -> None:
    """For the deletion of an account, whose row is locked. What the member wrote goes with it.

    The others' results stay, and an evening that is not over passes to one of its players.
    """
    for key in Tournament.objects.of(member).order_by("pk").values_list("pk", flat=True):
        with lifecycle.changing(key) as tournament:
            if own := tournament.entrants.filter(member=member).first():
                tournament.entrants.filter(pk=own.pk).update(member=None)
                entrants.drop(tournament, own, Entrant.State.WITHDRAWN)
            if tournament.named_by_id == member.pk:
                tournament.name, tournament.named_by = "", None
            if tournament.organiser_id == member.pk:
                _pass_on(tournament)


def _pass_on(tournament: Tournament) -> None:
    tournament.organiser, tournament.notice = None, ""
    if tournament.finished_at:
        return
    # Its key is checked when this commits, so the heir's row must not be on its way out.
    players = Member.objects.filter(entered__in=tournament.entrants.playing(), is_guest=False)
    heirs = players.select_for_update(skip_locked=True, no_key=True, of=("self",))
    if heir := heirs.order_by("entered__pk").first():
        tournament.organiser = heir
    else:
        lifecycle.finish(tournament)
