"""Meydan okuma: a finished solo match's seat, cards and answers, for whoever has its link."""

from accounts.models import Member
from game.matches.actions import shared_deals
from game.matches.models import Match
from game.refusals import RefusedError, TableReason
from game.tables.actions import arranged, lifecycle, lobby, solo
from game.tables.models import MOST_UNFINISHED, Competition, Table


def take_up(member: Member, offered: Match) -> Table:
    """The member's try that is under way, or else a new one. Only their first will count."""
    deals, original = shared_deals.copy_of(offered), offered.table
    unfinished = Table.objects.unfinished_alone_by(member).filter(competition=Competition.CHALLENGE)

    def sit() -> Table:
        if under_way := unfinished.filter(deals=deals).first():
            with lifecycle.changing(under_way.pk) as table:
                if solo.sit_again(table, member):
                    return table
        if unfinished.count() >= MOST_UNFINISHED:  # None is dropped for it: each is an only try.
            raise RefusedError(TableReason.TOO_MANY_PUT_DOWN, most=MOST_UNFINISHED)
        return arranged.start_table(
            {offered.players.get().seat: member},
            competition=Competition.CHALLENGE,
            competition_url=offered.challenge_url(),
            deals=deals,
            **original.settings,
        )

    return lobby.changing_seats(member, sit)
