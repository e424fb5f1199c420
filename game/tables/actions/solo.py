"""Solo matches, which are put down when their member sits elsewhere, and taken up again."""

from contextlib import suppress

from django.db.models import Count

from accounts.models import Member
from game.engine.live.commands import PutDown
from game.matches.actions import play, settle
from game.matches.models import Player
from game.refusals import RefusedError
from game.tables.actions import seating
from game.tables.models import MOST_UNFINISHED, Seat, Table


def put_down(table: Table, member: Member) -> None:
    assert table.match_id is not None
    seating.stand_up(table.pk, member)  # First, or a tab that is still open would wake the match.
    play.submit(table.match_id, PutDown())


def sit_again(table: Table, member: Member) -> bool:
    """For a table that is being changed. False unless it has the member's own unfinished match."""
    if not Table.objects.unfinished_alone_by(member).contains(table):
        return False
    if not table.seats.filter(member=member).exists():
        position = Player.objects.get(match=table.match_id, member=member).seat
        seating.occupy([Seat(table=table, position=position, member=member)])
        table.awaited_stake = table.called_until = None  # They stopped waiting when they went.
    return True


def drop_surplus(member: Member, newest: Table) -> None:
    """To make room for a new one, those of which the least has been played are dropped."""
    others = Table.objects.unfinished_alone_by(member).filter(competition="").exclude(pk=newest.pk)
    by_worth = others.annotate(moves=Count("match__moves")).order_by("-moves", "-pk")
    for match_id in by_worth.values_list("match", flat=True)[MOST_UNFINISHED - 1 :]:
        with suppress(RefusedError):  # It has just ended.
            settle.cancel(match_id)
