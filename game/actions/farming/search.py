"""Looks through finished matches for rings, a step at a time, while no review is waiting.

It only reports. The database is its queue, so a step that is lost or doubled does no harm.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.actions import members
from accounts.models import Member
from game import bots
from game.actions.community import reports
from game.actions.farming import throwing
from game.actions.farming.patterns import patterns_of
from game.actions.matches import bot_moves
from game.models import Ground, Inspection, Player, Ring, Screening
from game.monitoring import outages

logger = logging.getLogger(__name__)

ABOUT = "ring"


def advance() -> bool:
    """False if there is nothing that it can do now."""
    waiting = Inspection.objects.filter(done=False).select_related("player__match")
    if inspection := waiting.order_by("pk").first():
        if not bots.is_ready():
            bot_moves.start_warming_up()
            return False
        _inspect(inspection)
        return True
    if screening := Screening.objects.order_by("pk").first():
        _screen(screening)
    return screening is not None


def _inspect(inspection: Inspection) -> None:
    player, finding = inspection.player, throwing.Finding(None)
    with _skipped_if_broken(player):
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
    with _skipped_if_broken(screening.match_id):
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


@contextmanager
def _skipped_if_broken(what: object) -> Iterator[None]:
    """One match must not hold up all that come after it."""
    try:
        yield
    except outages.OUTAGES:
        raise
    except Exception:
        logger.exception("The search for rings failed at %s", what)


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
