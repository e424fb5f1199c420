"""What an organiser does with a tournament as a whole."""

from copy import copy
from datetime import datetime

from django.db import transaction
from django.db.models import Min, QuerySet

from accounts.actions import members, staff
from accounts.models import Deed, Member, Sanction
from game.chat import actions as chat
from game.chat import sayings
from game.chat.models import ChatLine
from game.inbox import actions as inbox
from game.refusals import RefusedError
from game.sockets import announce
from game.tables.actions import entry
from game.tables.models import Table
from game.tournaments import notices
from game.tournaments.actions import alerts, entrants, lifecycle, listing
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.models import MOST_OPEN, SETTINGS, Entrant, RoundTable, Tournament


@transaction.atomic
def create(organiser: Member, draft: Tournament) -> Tournament:
    """A new tournament with `draft`'s settings. The draft may be an earlier one."""
    entry.lock_member(organiser)
    if not _has_room(organiser):
        raise RefusedError(TournamentReason.TOO_MANY_OPEN, most=MOST_OPEN)
    settings = {name: getattr(draft, name) for name in SETTINGS}
    named_by = organiser if draft.name else None
    tournament = Tournament.objects.create(organiser=organiser, named_by=named_by, **settings)
    listing.screen(tournament, organiser)
    return tournament


def _has_room(organiser: Member) -> bool:
    return Tournament.objects.open().filter(organiser=organiser).count() < MOST_OPEN


@transaction.atomic
def change_settings(tournament_id: int, organiser: Member, draft: Tournament) -> None:
    entry.lock_member(organiser)
    with lifecycle.organising(tournament_id, organiser) as tournament:
        if tournament.rounds_begun:
            raise RefusedError(TournamentReason.BEGUN)
        if (count := tournament.entrants.playing().count()) > draft.places:
            raise RefusedError(TournamentReason.MORE_HAVE_JOINED, count=count)
        if tournament.fixed_pairs and not draft.fixed_pairs:
            entrants.part_all(tournament)
        if draft.name != tournament.name:
            tournament.named_by = organiser
        if draft.starts_at != tournament.starts_at:
            alerts.tell_players(tournament, notices.TournamentMoved())
        for name in SETTINGS:
            setattr(tournament, name, getattr(draft, name))
        listing.screen(tournament, organiser)


@transaction.atomic
def set_listed(tournament_id: int, organiser: Member, *, is_listed: bool) -> None:
    """Unlike the other settings, this one can change once it has begun."""
    entry.lock_member(organiser)
    with lifecycle.organising(tournament_id, organiser) as tournament:
        tournament.is_listed = is_listed
        listing.screen(tournament, organiser)


@transaction.atomic
def tell_all(tournament_id: int, organiser: Member, typed: str) -> None:
    """On the tournament's page, and in the chat of the latest round's tables."""
    draft = chat.text_line(chat.tidied(typed))
    chat.require_voice(organiser)
    chat.require_a_pause(organiser)
    with lifecycle.organising(tournament_id, organiser) as tournament:
        tournament.notice, tournament.notice_deleted = draft.text, False
        latest = tournament.rounds.filter(number=tournament.rounds_begun)
        for table in Table.objects.filter(match__in=latest.values("tables__match")):
            line = copy(draft)
            line.table, line.match_id, line.member = table, table.match_id, organiser
            line.save()
            announce.chat_changed(table, [line])


def follow_line(line: ChatLine) -> None:
    """Staff have deleted or restored it. If it was an organiser's, it also shows elsewhere."""
    at_table = Tournament.objects.filter(rounds__tables__match__table=line.table_id)
    if (key := at_table.values_list("pk", flat=True).first()) is None:
        return
    with lifecycle.changing(key) as tournament:
        try:
            line.refresh_from_db(fields=["deleted"])
        except ChatLine.DoesNotExist:  # Its author's account has just gone, with every copy.
            return
        if (tournament.organiser_id, tournament.notice) == (line.member_id, line.text):
            tournament.notice_deleted = line.deleted
        said = ChatLine.objects.filter(member=line.member_id, said_at=line.said_at, seat=None)
        for other in said.filter(text=line.text, deleted=not line.deleted).select_related("table"):
            _set_deleted(other, line.deleted)


def _set_deleted(line: ChatLine, deleted: bool) -> None:
    line.deleted = deleted
    line.save(update_fields=["deleted"])
    if deleted:
        alerts.tell_table(line.table, sayings.MESSAGE_DELETED, deleted=[line.pk])
    else:
        announce.chat_changed(line.table, [line])
        alerts.tell_table(line.table, sayings.MESSAGE_RESTORED)


def hold(tournament_id: int, organiser: Member) -> None:
    """The next round waits for the organiser, however short the break was to be."""
    with lifecycle.organising(tournament_id, organiser) as tournament:
        tournament.next_round_at = None


@transaction.atomic
def hand_over(tournament_id: int, organiser: Member, entrant_id: int) -> None:
    cannot = RefusedError(TournamentReason.CANNOT_TAKE_OVER, most=MOST_OPEN)
    joined = Member.objects.filter(entered=entrant_id, entered__tournament=tournament_id)
    heir = joined.filter(is_guest=False).first()
    if heir is None or not members.lock(organiser, heir):
        raise cannot
    with lifecycle.organising(tournament_id, organiser) as tournament:
        if heir != organiser and not _has_room(heir):
            raise cannot
        if heir.sanctions.ban():
            raise RefusedError(TournamentReason.HEIR_BANNED)
        if heir != organiser:
            pass_to(tournament, heir)


def pass_to(tournament: Tournament, heir: Member) -> None:
    """For a tournament that is being changed."""
    tournament.organiser, tournament.notice = heir, ""
    inbox.withdraw(notices.TournamentHandedOver, tournament.code)
    alerts.tell(tournament, [heir.pk], notices.TournamentHandedOver())


def end(tournament_id: int, organiser: Member, *, after_this_round: bool = False) -> None:
    with lifecycle.organising(tournament_id, organiser) as tournament:
        _end(tournament, after_this_round=after_this_round)


def _end(tournament: Tournament, *, after_this_round: bool) -> None:
    if after_this_round and tournament.rounds.filter(finished_at=None).exists():
        _set_ends_early(tournament, True)
    else:
        end_now(tournament)


def end_now(tournament: Tournament) -> None:
    """For a tournament that is being changed."""
    mid_round = tournament.rounds.filter(finished_at=None).exists()
    lifecycle.finish(tournament)
    inbox.withdraw(notices.LastRoundChanged, tournament.code)
    content = (
        notices.TournamentEnded(mid_round)
        if tournament.rounds_begun
        else notices.TournamentCalledOff()
    )
    alerts.tell_players(tournament, content)
    running = RoundTable.objects.filter(round__tournament=tournament, is_over=False)
    for table in Table.objects.filter(match__in=running.values("match")):
        alerts.tell_table(table, sayings.TOURNAMENT_ENDED)


def play_on(tournament_id: int, organiser: Member) -> None:
    """Undoes "After this round"."""
    with lifecycle.organising(tournament_id, organiser) as tournament:
        _set_ends_early(tournament, False)


def _set_ends_early(tournament: Tournament, ends_early: bool) -> None:
    before, tournament.ends_early = tournament.last_round, ends_early
    if tournament.last_round != before:
        tournament.draw = None
        alerts.tell_players(tournament, notices.LastRoundChanged(tournament.last_round))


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
    former_key = member.entered.aggregate(first=Min("pk"))["first"]
    for key in Tournament.objects.of(member).order_by("pk").values_list("pk", flat=True):
        with lifecycle.changing(key) as tournament:
            if own := tournament.entrants.filter(member=member).first():
                tournament.entrants.filter(pk=own.pk).update(member=None, former_key=former_key)
                entrants.drop(tournament, own, Entrant.State.WITHDRAWN)
            if tournament.named_by_id == member.pk:
                tournament.name, tournament.named_by = "", None
            if tournament.organiser_id == member.pk:
                tournament.organiser, tournament.notice = None, ""
                if not (tournament.finished_at or _passed_on(tournament)):
                    _end(tournament, after_this_round=True)


def follow_ban(member: Member, ban: Sanction) -> None:
    """With the member's row locked. Nobody waits for an organiser or a player who cannot come."""
    for theirs in lifecycle.lock_all_of(member):
        if theirs.organiser_id == member.pk and is_stranded(theirs, ban.until):
            with lifecycle.changing(theirs.pk) as tournament:
                can_wait = ban.until and not tournament.rounds_begun
                if not (_passed_on(tournament) or can_wait):
                    _end(tournament, after_this_round=True)
    if ban.until is None:
        entrants.withdraw_from_all(member)


def is_stranded(tournament: Tournament, back_at: datetime | None) -> bool:
    """Whether it needs its organiser before they are back, which may be never."""
    starts_at = None if tournament.rounds_begun else tournament.starts_at
    return not (tournament.finished_at or (starts_at and back_at and back_at <= starts_at))


def bans() -> QuerySet[Sanction]:
    return Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN)


def _passed_on(tournament: Tournament) -> bool:
    """To the first of its players who can run it. False if there is none."""
    # Its key is checked when this commits, so the heir's row must not be on its way out.
    players = Member.objects.filter(entered__in=tournament.entrants.playing(), is_guest=False)
    heirs = players.select_for_update(skip_locked=True, no_key=True, of=("self",))
    if heir := heirs.exclude(pk__in=bans().values("member")).order_by("entered__pk").first():
        pass_to(tournament, heir)
    return heir is not None
