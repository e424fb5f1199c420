"""The search for rings, which only reports, and what staff then do about one.

The database is the search's queue, so a step that is lost or doubled does no harm.
"""

from collections import Counter
from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import budget
from accounts.actions import members
from accounts.actions import staff as deeds
from accounts.models import Deed, Member, Sanction
from game import outages
from game.farming import throwing
from game.farming.models import Inspection, Ring, Screening
from game.farming.patterns import patterns_of
from game.inbox import actions as inbox
from game.inbox.notices import NoticeKind
from game.matches.actions import bot_moves
from game.matches.models import Match, Player
from game.moderation.actions import reports, verdicts
from game.moderation.models import Ground, Report, Verdict
from game.moderation.refusals import ModerationReason
from game.refusals import RefusedError
from game.reviews.models import Review
from ledger.actions import remedies
from ledger.models import Reputation

ABOUT = "ring"
_FAILED = "The search for rings failed at match %s"  # which must not hold up those after it

MOST_MATCHES = 200


class Repaid(NoticeKind, tag="repaid"):
    def words(self, name: str) -> str:
        return _("Someone cheated at your table. We have given back the gold and rating you lost.")


def ask_for_screening(match: Match) -> None:
    Screening.objects.bulk_create([Screening(match=match)], ignore_conflicts=True)


def search() -> None:
    """It gives way to reviews, for which members are waiting."""
    while not Review.objects.under_way().exists() and advance():
        budget.rest()


def advance() -> bool:
    """False if there is nothing that it can do now."""
    waiting = Inspection.objects.filter(done=False).select_related("player__match")
    if inspection := waiting.order_by("pk").first():
        if not bot_moves.ready_the_expert():
            return False
        _inspect(inspection)
        return True
    if screening := Screening.objects.order_by("pk").first():
        _screen(screening)
    return screening is not None


def _inspect(inspection: Inspection) -> None:
    player, finding = inspection.player, throwing.Finding(None)
    with outages.contained(player.match_id, _FAILED):
        finding = throwing.examine(player.match.result, player.seat)
    Inspection.objects.filter(pk=inspection.pk).update(
        done=True,
        way=finding.way or "",
        moves=[move._asdict() for move in finding.moves],
        against_chance=finding.against_chance,
    )


def _screen(screening: Screening) -> None:
    """It stays in the queue until the expert has seen all that the answer depends on."""
    winners = Player.objects.filter(match=screening.match_id, gold__gt=0).select_related("member")
    with outages.contained(screening.match_id, _FAILED):
        for winner in winners.order_by("pk"):
            if winner.member is None:
                continue
            for pattern in patterns_of(winner):
                if seats := pattern.unexamined():
                    ask_expert(seats)
                    return
                if throwers := pattern.throwers():
                    report(winner.member, pattern.seats_with(throwers))
    Screening.objects.filter(pk=screening.pk).delete()


def ask_expert(seats: Collection[Player]) -> None:
    wanted = (Inspection(player_id=each.pk) for each in seats)
    Inspection.objects.bulk_create(wanted, ignore_conflicts=True)


@transaction.atomic
def report(winner: Member, suspects: Collection[Player]) -> Ring | None:
    """Adds to the open report about any of these accounts, if there is one."""
    if not members.lock_any(winner):
        return None
    member_ids = {each.member_id for each in suspects} - {None}
    still_open = Ring.objects.filter(report__closed_at=None, suspects__member__in=member_ids)
    ring = still_open.order_by("pk").first()
    if ring is None:
        filed = reports.file_for_site(winner, ABOUT, Ground.CHEATING)
        ring, _ = Ring.objects.get_or_create(report=filed)
    ring.suspects.add(*suspects)
    ask_expert([each for each in suspects if (each.gold or 0) <= 0])
    return ring


# What staff do about a ring. Each deed is logged, and doing it twice changes nothing.


@transaction.atomic
def investigate(staff: Member, accounts: Collection[Member]) -> Ring | None:
    """Reports the latest matches for gold that these shared. None if there are none."""
    for account in accounts:
        deeds.require_authority(staff, account)
    theirs = Player.objects.finished().filter(member__in=accounts, match__table__stake__gt=0)
    shared = (
        theirs.values("match")
        .annotate(seats=Count("pk"), wins=Count("pk", filter=Q(gold__gt=0)))
        .filter(seats__gt=1, wins__gt=0)
        .order_by("-match")
    )
    seats = list(theirs.filter(match__in=[row["match"] for row in shared[:MOST_MATCHES]]))
    if not seats:
        return None
    gold = Counter[int | None]()
    for seat in seats:
        gold[seat.member_id] += seat.gold or 0
    winner = max((each for each in accounts if each.pk in gold), key=lambda each: gold[each.pk])
    if ring := report(winner, seats):
        deeds.log(staff, Deed.INVESTIGATE, winner, f"#{ring.report_id}")
    return ring


def may_remedy(staff: Member, ring: Ring) -> bool:
    """A moderator does not pay themselves."""
    sat_there = ring.players().filter(member=staff).exists()
    return deeds.has_authority(staff, ring.report.accused) and (staff.is_superuser or not sat_there)


@transaction.atomic
def remedy(staff: Member, ring: Ring, cheats: Collection[Member], reason: str) -> None:
    """The cheats leave the boards and lose their gains. The others are given back their losses."""
    subject = ring.report.subject
    if not members.lock(staff, *cheats, *filter(None, [subject])):
        raise RefusedError(ModerationReason.NOTHING_TO_REPORT)
    if not may_remedy(staff, ring):
        raise PermissionDenied
    # Before the ledger's locks, since a sanction may take a table's.
    listed = [cheat for cheat in cheats if not is_off_boards(cheat)]
    closed = _close(staff, Report.objects.get(pk=ring.report_id), cheats, reason)
    for cheat in cheats:
        deeds.require_authority(staff, cheat)
        if cheat in listed and not (closed and cheat == subject):
            verdicts.sanction(staff, cheat, Sanction.Kind.WARNING, reason, None)

    changed = remedies.undo(_stakes(ring, cheats), {cheat.pk for cheat in cheats})
    for cheat in listed:
        _set_off_boards(staff, cheat, reason, off=True)
    for member in Member.objects.filter(pk__in=changed):
        deed = Deed.RECLAIM if member in cheats else Deed.REPAY
        deeds.log(staff, deed, member, f"#{ring.report_id}", reason)
        if deed == Deed.REPAY:
            inbox.notify(member, Repaid(), about=str(ring.pk), url=reverse("wallet"))
    if not (closed or listed or changed):
        raise RefusedError(ModerationReason.ALREADY_DONE)


def _close(staff: Member, report: Report, cheats: Collection[Member], reason: str) -> bool:
    """If the one whom it is about was not found to have cheated, staff have that left to say."""
    if report.closed_at or (report.subject and report.subject not in cheats):
        return False
    verdicts.judge(staff, report, Verdict.WARN, reason)
    return True


def _stakes(ring: Ring, cheats: Collection[Member]) -> list[remedies.Stake]:
    """A suspect who has deleted their account cannot be named, and is taken to have cheated."""
    fixed = ring.players().filter(Q(member__in=cheats) | Q(member=None, rings=ring))
    players = Player.objects.filter(match__in=fixed.values("match"))
    codes = dict(players.values_list("match", "match__code"))
    return [
        remedies.Stake(codes[player.match_id], player.member_id, player.gold or 0, player.won)
        for player in players.order_by("pk")
        if player.member_id
    ]


def is_off_boards(member: Member) -> bool:
    return Reputation.objects.filter(member=member, off_boards=True).exists()


@transaction.atomic
def set_off_boards(staff: Member, member: Member, reason: str, *, off: bool) -> None:
    """They are told why they were taken off by a warning, against which they may appeal."""
    verdicts.take_charge(staff, member)
    if not hasattr(member, "wallet") or is_off_boards(member) == off:
        raise RefusedError(ModerationReason.ALREADY_DONE)
    if off:
        verdicts.sanction(staff, member, Sanction.Kind.WARNING, reason, None)
    _set_off_boards(staff, member, reason, off=off)


def _set_off_boards(staff: Member, member: Member, reason: str, *, off: bool) -> None:
    if remedies.set_off_boards(member.pk, off=off):
        deeds.log(staff, Deed.OFF_BOARDS if off else Deed.ON_BOARDS, member, reason=reason)
