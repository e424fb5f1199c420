"""A member's devices and choices, and the record of what was sent to them."""

from collections.abc import Collection
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import budget
from accounts.actions import members
from accounts.models import Member
from accounts.models.friendships import friends_of
from game.friends import actions as friends
from game.push import services
from game.push.calls import Call
from game.push.models import CALLS_KEPT_FOR, MOST_DEVICES, CallPreferences, SentCall, Subscription
from game.refusals import RefusedError, TableReason
from game.sockets import logins
from game.tables.models import Kind, Table


class PushReason(TextChoices):
    UNREADABLE = "unreadable_subscription", _("Your browser's subscription could not be read.")
    UNKNOWN_SERVICE = (
        "unknown_push_service",
        _("This site cannot send notifications to your browser. Try another one."),
    )
    FRIEND_GONE = "friend_gone", _("Your friend is no longer waiting at that table.")


@transaction.atomic
def subscribe(member: Member, session_key: str, address: services.Address, time_zone: str) -> None:
    """A login has one subscription, and a browser's address belongs to whoever gave it last."""
    if not services.service_of(address.endpoint):
        raise RefusedError(PushReason.UNKNOWN_SERVICE)
    _lock(member)
    forget(Subscription.objects.filter(session=session_key).exclude(endpoint=address.endpoint))
    Subscription.objects.update_or_create(
        endpoint=address.endpoint,
        defaults={
            "member": member,
            "session_id": session_key,
            "p256dh": address.keys.p256dh,
            "auth": address.keys.auth,
            "time_zone": time_zone,
            "renewed_at": timezone.now(),
        },
    )
    oldest = member.subscriptions.order_by("-renewed_at", "-pk")[MOST_DEVICES:]
    forget(Subscription.objects.filter(pk__in=oldest))


def forget(subscriptions: QuerySet[Subscription]) -> None:
    subscriptions.delete()


@transaction.atomic
def choose(member: Member, muted: Collection[str], **limits: int) -> None:
    _lock(member)
    CallPreferences(member=member, muted=sorted(muted), **limits).save()


def join_friend(member: Member, friend_id: int, code: str) -> Table:
    """At the table where a friend was waiting, or at the one into which that has been merged.

    A friend who has moved on to another game or stake is followed, but no seat is taken unasked.
    """
    called_to = Table.objects.get(code=code).after_merges()
    friend = friends_of(member).filter(pk=friend_id, hides_online=False)
    public = Table.objects.filter(kind=Kind.PUBLIC).welcoming(member)
    table = public.filter(seats__member__in=friend).first()
    if table is None:
        raise RefusedError(PushReason.FRIEND_GONE)
    return friends.accept_invitation(member, table.code) if table == called_to else table


def note_sent(call: Call, device: Subscription) -> SentCall | None:
    """Before the post. None if another process is making the same call."""
    try:
        with transaction.atomic():
            return SentCall.objects.create(
                member_id=call.member_id,
                sender_id=call.sender_id,
                subscription=device,
                topic=call.topic,
                about=call.about,
            )
    except IntegrityError:
        return None


@transaction.atomic
def try_later(sent: SentCall, wait: timedelta) -> None:
    """The call is then made again, if it still stands."""
    device = Subscription.objects.filter(sentcall=sent)
    device.update(reachable_at=timezone.now() + wait)
    sent.delete()


def purge() -> None:
    budget.delete(SentCall.objects.filter(sent_at__lt=timezone.now() - CALLS_KEPT_FOR))
    keys = Subscription.objects.values_list("session", flat=True).order_by("session")
    after = ""
    while batch := list(keys.filter(session__gt=after)[: budget.ROWS_IN_A_STEP]):
        forget(Subscription.objects.filter(session__in={*batch} - {*logins.members(batch)}))
        after = batch[-1]
        budget.rest()


def _lock(member: Member) -> None:
    if not members.lock(member):
        raise RefusedError(TableReason.LOGGED_OUT)
