"""A round calls each player to their seat, through the inbox, until they have come."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Member
from game.actions import announce
from game.actions.community import inbox
from game.models import Notice, Round, RoundTable, Seat, Table, Tournament
from game.wording.news.tournaments import RoundBegun

CALLED_FOR = timedelta(minutes=15)


def send(member_ids: Collection[int], place: RoundTable, table: Table) -> None:
    """It leads to their seat only while they have one, and then to the standings."""
    begun = place.round
    url = reverse("tournaments:table", args=[begun.tournament.code])
    news = RoundBegun(begun.number, place.number)
    announce.seated(member_ids, table)
    inbox.call_all(member_ids, news, about=str(begun.pk), url=url, call_for=CALLED_FOR)


def answer(member: Member) -> None:
    """They have opened their own table's page."""
    ended, _ = _unanswered(member).delete()
    if ended:
        announce.calls_changed(member.pk)


def end(over: Round) -> None:
    inbox.withdraw(RoundBegun, str(over.pk))


def awaited_at(member: Member, tournament: Tournament) -> Seat | None:
    """Their seat in the round under way, if they have yet to come to it."""
    if not _unanswered(member).exists():
        return None
    return tournament.seats_in_play().filter(member=member).select_related("table").first()


def _unanswered(member: Member) -> QuerySet[Notice]:
    return member.notices.telling(RoundBegun).unread()
