"""What a tournament tells its players. A round's alert lasts until they have come to their seat."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Member
from game.chat.models import ChatLine
from game.inbox import actions as inbox
from game.inbox.models import Notice
from game.inbox.notices import NoticeKind
from game.sockets import announce
from game.tables.models import Table
from game.tournaments.models import Round, RoundTable, Tournament
from game.tournaments.notices import RoundBegun

ALERT_FOR = timedelta(minutes=15)


def send(member_ids: Collection[int], place: RoundTable, table: Table) -> None:
    """It leads to their seat only while they have one, and then to the standings."""
    begun = place.round
    url = reverse("tournaments:table", args=[begun.tournament.code])
    content = RoundBegun(begun.number, place.number)
    announce.seated(member_ids, table)
    inbox.notify_all(member_ids, content, about=str(begun.pk), url=url, alert_for=ALERT_FOR)


def tell(tournament: Tournament, member_ids: Iterable[int | None], content: NoticeKind) -> None:
    """In place of an older one of its kind. Once the evening has begun, it is an alert too."""
    told, about = [key for key in member_ids if key], tournament.code
    inbox.discard(Notice.objects.telling(type(content)).filter(about=about, member__in=told))
    alert_for = ALERT_FOR if tournament.rounds_begun else None
    url = tournament.get_absolute_url()
    inbox.notify_all(told, content, about=about, url=url, alert_for=alert_for)


def tell_players(tournament: Tournament, content: NoticeKind) -> None:
    """With those who have withdrawn but still finish their match, and without the organiser."""
    entered = tournament.entrants.playing().values_list("member", flat=True)
    seated = tournament.seats_in_play().values_list("member", flat=True)
    tell(tournament, {*entered, *seated} - {tournament.organiser_id}, content)


def tell_table(
    table: Table, event: str, seat: int | None = None, deleted: Sequence[int] = ()
) -> None:
    line = table.lines.create(
        kind=ChatLine.Kind.EVENT, text=event, match_id=table.match_id, seat=seat
    )
    announce.chat_changed(table, [line], deleted)


def answer(member: Member) -> None:
    """They have opened their own table's page."""
    ended, _ = _unanswered(member).delete()  # `inbox.discard` would cost that page a query.
    if ended:
        announce.alerts_changed(member.pk)


def end(over: Round) -> None:
    inbox.withdraw(RoundBegun, str(over.pk))


def _unanswered(member: Member) -> QuerySet[Notice]:
    return member.notices.telling(RoundBegun).unread()
