"""Meydan okuma: a finished solo match's seat, cards and answers, for whoever has its link."""

from accounts.models import Member
from game.actions.matches import shared_deals
from game.actions.tables import arranged, lobby
from game.models import Match, Occasion, Status, Table


def take_up(member: Member, offered: Match) -> Table:
    """The member's try that is under way, or else a new one. Only their first will count."""
    deals, original = shared_deals.copy_of(offered), offered.table

    def sit() -> Table:
        under_way = deals.tables.filter(status=Status.PLAYING, seats__member=member).first()
        return under_way or arranged.start_table(
            {offered.players.get().seat: member},
            occasion=Occasion.CHALLENGE,
            occasion_url=offered.challenge_url(),
            deals=deals,
            **original.settings,
        )

    return lobby.changing_seats(member, sit)
