"""What members should be called for at this moment, as the database tells it.

Nothing is queued. So a move pays nothing for a call, and one that has gone stale, or that a block
now forbids, is simply not found again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.actions.staff import has_authority
from accounts.models import Friendship
from game.inbox.models import Notice
from game.inbox.notices import kinds
from game.matches.models import Match
from game.moderation.actions.appeals import moderators
from game.moderation.models import Report
from game.push.models import Subscription, Topic
from game.tables.models import (
    Competition,
    Kind,
    Seat,
    Status,
    Table,
    kept_apart_from,
    silence_limit,
)
from game.times import from_millis
from game.tournaments.models import REMINDER_BEFORE, Entrant
from game.wording.cards import Text
from ledger.templatetags.numbers import grouped

NEWS_LASTS = timedelta(hours=12)  # It outlasts a night's quiet hours.
SEAT_LASTS = timedelta(minutes=3)  # for a call to a table, where nothing else sets an end
TIME_TO_COME = timedelta(seconds=8)
# A page that is awake answers the start of a match at once.
UNANSWERED_FOR = timedelta(seconds=5)
_REPORTS_LOOKED_AT = 20


@dataclass(frozen=True)
class Call:
    member_id: int
    topic: Topic
    about: str  # names the occasion, so that it is told once
    words: Callable[[], str]  # in the active language
    url: str
    until: datetime
    sender_id: int | None = None
    notice_id: int | None = None  # which a tap opens
    seat_at: Table | None = None  # where a tap seats them


def due() -> list[Call]:
    now = timezone.now()
    sources = (_to_own_seats, _of_notices, _to_entrants, _to_friends, _of_reports)
    standing = (call for source in sources for call in source(now) if call.until > now)
    return sorted(standing, key=lambda call: Topic.values.index(call.topic))


def _subscribers() -> QuerySet[Subscription, Any]:
    return Subscription.objects.values("member")


def _saying(text: Text, **details: object) -> Callable[[], str]:
    return lambda: str(text) % details


def _of_notices(now: datetime) -> Iterator[Call]:
    calling = [kind for kind in kinds().values() if kind.call_topic]
    lately = Notice.objects.telling(*calling).filter(sent_at__gt=now - NEWS_LASTS)
    unread = lately.filter(member__in=_subscribers()).unread().standing()
    telltale = [kind.tag() for kind in calling if kind.shows_sender_online]
    unread = unread.exclude(kind__in=telltale, sender__hides_online=True)
    for notice in unread.select_related("sender").order_by("-pk"):
        yield Call(
            notice.member_id,
            Topic(notice.content.call_topic),
            f"notice {notice.pk}",
            partial(notice.content.words, notice.sender.username if notice.sender else ""),
            notice.link,
            until=notice.alert_until or notice.sent_at + NEWS_LASTS,
            sender_id=notice.sender_id,
            notice_id=notice.pk,
        )


def _to_entrants(now: datetime) -> Iterator[Call]:
    """Of a tournament that a member organises. The site's own evening sends a notice."""
    soon = Entrant.objects.playing().filter(
        tournament__starts_at__range=(now, now + REMINDER_BEFORE),
        tournament__day=None,
        tournament__rounds_begun=0,
        tournament__finished_at=None,
        member__in=_subscribers(),
    )
    for entrant in soon.select_related("tournament"):
        tournament, hour = entrant.tournament, entrant.tournament.starts_at
        assert entrant.member_id is not None
        assert hour is not None
        words = _saying(_("A tournament that you have joined is about to start."))
        about, url = f"{tournament.code} {hour.timestamp()}", tournament.get_absolute_url()
        yield Call(entrant.member_id, Topic.TOURNAMENT, about, words, url, hour + SEAT_LASTS)


# To a member whose page sleeps. One that is only hidden shows its own notifications.


def _to_own_seats(now: datetime) -> Iterator[Call]:
    began = F("table__match__started_at")
    silent = Q(seen_at__lt=now - silence_limit())
    unanswered = Q(seen_at__lte=began, table__match__started_at__lt=now - UNANSWERED_FOR)
    seats = Seat.objects.filter(
        silent | unanswered & Q(table__status=Status.PLAYING),
        ~Q(table__kind=Kind.PRACTICE) | Q(table__called_until__gt=now),
        member__in=_subscribers(),
    )
    for seat in seats.select_related("table__match"):
        table = seat.table
        if table.called_until:
            ready = _("Your table for gold is ready.")
            yield _to(seat, Topic.TABLE, table.called_until.timestamp(), ready, table.called_until)
        elif table.status == Status.WAITING:
            yield from _to_waiting_table(seat, now)
        elif table.status == Status.PLAYING and table.match:
            yield from _to_match(seat, table.match)


def _to_waiting_table(seat: Seat, now: datetime) -> Iterator[Call]:
    others = list(seat.table.seats.exclude(pk=seat.pk).select_related("member").order_by("pk"))
    there = [each.member for each in others if each.member and each.is_present]
    if there and not kept_apart_from(newest := there[-1]).filter(seat=seat).exists():
        text = _("%(name)s is waiting for you at your table.")
        if len(others) + 1 == seat.table.game.seats:
            text = _("Your table has filled. They are waiting for you.")
        about = f"{others[-1].pk} {len(others)}"
        yield _to(seat, Topic.TABLE, about, text, now + SEAT_LASTS, name=newest.username)


def _to_match(seat: Seat, match: Match) -> Iterator[Call]:
    state, position = match.state, seat.position
    if seat.seen_at <= match.started_at:
        is_round = seat.table.competition == Competition.TOURNAMENT
        topic = Topic.TOURNAMENT if is_round else Topic.TABLE
        begun = _("Your match has begun. Come to your seat.")
        yield _to(seat, topic, match.pk, begun, match.started_at + SEAT_LASTS)
    about = f"{match.pk} {state.step}"
    is_their_turn = position in state.to_choose and not state.players[position].is_bot
    if state.given_up_at:
        text = _("It is your turn.") if is_their_turn else _("Your match is waiting for you.")
        yield _to(seat, Topic.TURN, about, text, from_millis(state.given_up_at))
    elif is_their_turn and not seat.is_present:
        ends = from_millis(state.turn_ends_at(position))
        yield _to(seat, Topic.TURN, about, _("It is your turn."), ends)


def _to(
    seat: Seat, topic: Topic, about: object, text: Text, until: datetime, **details: object
) -> Call:
    assert seat.member_id is not None
    words, url = _saying(text, **details), seat.table.get_absolute_url()
    return Call(seat.member_id, topic, f"{seat.pk} {about}", words, url, until)


# To the friends of one who waits for players. A private table is for those who are invited.


def _to_friends(now: datetime) -> Iterator[Call]:
    waiting = {seat.member_id: seat for seat in _seats_that_want_company(now)}
    if not waiting:
        return
    at_a_table = Seat.objects.present().values("member")
    free = _subscribers().exclude(member__in=at_a_table)
    friendships = Friendship.objects.filter(state=Friendship.State.ACCEPTED)
    for one, other in (("asker", "asked"), ("asked", "asker")):
        pairs = friendships.filter(**{f"{one}__in": waiting, f"{other}__in": free})
        for waiter_id, friend_id in pairs.values_list(one, other):
            yield _to_friend(friend_id, waiting[waiter_id], now)


def _seats_that_want_company(now: datetime) -> Iterator[Seat]:
    """At a table that waits, or that has only just begun with a bot whose seat can be taken."""
    bots = Seat.objects.filter(table=OuterRef("table"), member=None)
    just_begun = Q(
        Exists(bots),
        table__status=Status.PLAYING,
        table__stake=0,
        table__match__started_at__gt=now - SEAT_LASTS,
    )
    seats = Seat.objects.present().filter(
        Q(table__status=Status.WAITING) | just_begun,
        table__kind=Kind.PUBLIC,
        member__hides_online=False,
    )
    for seat in seats.select_related("member", "table").prefetch_related("table__seats"):
        if seat.table.seats_on_offer(seat.table.seats.all()):
            yield seat


def _to_friend(friend_id: int, seat: Seat, now: datetime) -> Call:
    assert seat.member is not None
    name, table, until = seat.member.username, seat.table, now + SEAT_LASTS
    text = _("%(name)s is waiting for players: %(game)s.")
    if table.stake:
        text = _("%(name)s is waiting for players: %(game)s, for %(stake)s gold.")
        if table.starts_at:  # Bots keep the seats that they take at a table for gold.
            until = table.starts_at if table.starts_at > now + TIME_TO_COME else now

    def words() -> str:
        game, stake = table.get_mode_display(), grouped(table.stake)
        return str(text) % {"name": name, "game": game, "stake": stake}

    url = table.get_absolute_url()
    return Call(
        friend_id, Topic.FRIEND, table.code, words, url, until, seat.member_id, seat_at=table
    )


def _of_reports(now: datetime) -> Iterator[Call]:
    """For each moderator, the newest that they may judge. It names nobody on a locked screen."""
    lately = Report.objects.filter(closed_at=None, opened_at__gt=now - NEWS_LASTS)
    reports = list(lately.select_related("subject", "former").order_by("-pk")[:_REPORTS_LOOKED_AT])
    words, url = _saying(_("A new report is waiting for a moderator.")), reverse("staff:queue")
    for moderator in moderators().filter(pk__in=_subscribers()) if reports else ():
        if report := next((r for r in reports if has_authority(moderator, r.accused)), None):
            until = report.opened_at + NEWS_LASTS
            yield Call(moderator.pk, Topic.REPORT, f"report {report.pk}", words, url, until)
