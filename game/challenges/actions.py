"""Meydan okuma: a finished solo match's seat, cards and answers, for whoever has its link."""

from urllib.parse import urlencode

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.inbox import actions as inbox
from game.inbox.notices import NoticeKind
from game.matches.actions import shared_deals
from game.matches.models import Match, Player
from game.refusals import RefusedError
from game.tables.actions import arranged, lifecycle, lobby
from game.tables.models import MOST_UNFINISHED, Competition, Table
from ledger.templatetags.numbers import grouped


class ChallengePlayed(NoticeKind, tag="challenge_played"):
    theirs: int
    yours: int

    call_topic = "challenge"
    shows_sender_online = True

    def words(self, name: str) -> str:
        return gettext("%(name)s took up your challenge: %(theirs)s points to your %(yours)s.") % {
            "name": name,
            "theirs": grouped(self.theirs),
            "yours": grouped(self.yours),
        }


class ChallengeReason(TextChoices):
    TOO_MANY_PUT_DOWN = (
        "too_many_put_down",
        _(
            "You have %(most)s unfinished challenges. Finish one of them first; "
            "the lobby lists them."
        ),
    )


def take_up(member: Member, offered: Match) -> Table:
    """The member's try that is under way, or else a new one. Only their first will count."""
    deals, original = shared_deals.copy_of(offered), offered.table
    unfinished = Table.objects.unfinished_alone_by(member).filter(competition=Competition.CHALLENGE)

    def sit() -> Table:
        if under_way := unfinished.filter(deals=deals).first():
            with lifecycle.changing(under_way.pk) as table:
                if lobby.sit_again(table, member):
                    return table
        if unfinished.count() >= MOST_UNFINISHED:  # None is dropped for it: each is an only try.
            raise RefusedError(ChallengeReason.TOO_MANY_PUT_DOWN, most=MOST_UNFINISHED)
        return arranged.start_table(
            {offered.players.get().seat: member},
            competition=Competition.CHALLENGE,
            competition_url=offered.challenge_url(),
            deals=deals,
            **original.settings,
        )

    return lobby.changing_seats(member, sit)


def tell_challenger(taker: Player, table: Table) -> None:
    assert table.deals is not None
    challenger = Player.objects.get(match=table.deals.copied_from_id)
    is_first_try = Player.objects.first_tries_at(challenger.match_id).contains(taker)
    comparable = all(each.match.result.is_own_work(each.seat) for each in (challenger, taker))
    is_honest = comparable and not challenger.had_help
    if is_first_try and is_honest and challenger.member and taker.member:
        inbox.notify(
            challenger.member,
            ChallengePlayed(theirs=taker.points or 0, yours=challenger.points or 0),
            about=str(taker.pk),
            url=f"{table.competition_url}?{urlencode({'with': taker.pk})}",
            sender=taker.member,
        )
