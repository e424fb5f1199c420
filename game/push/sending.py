"""Sends the calls that are due, as far as each member wants them.

The posts run in threads of their own, and the next round reads their answers. So a push service
that hangs takes no worker's thread from the clocks, and holds up no other device.
"""

import hashlib
import logging
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from http import HTTPStatus

import msgspec
from django.utils import timezone, translation

from accounts import budget
from accounts.models import Member, SiteSettings
from game.outages import contained
from game.push import actions, calls, services, taps
from game.push.calls import Call
from game.push.models import ASKED_FOR, CallPreferences, SentCall, Subscription, Topic
from game.sockets import logins
from game.tables.models import Table

logger = logging.getLogger(__name__)

POSTS_AT_ONCE = 32
DAY = timedelta(days=1)
# Between two calls of a topic from the same sender.
RESTS = {
    Topic.INVITATION: timedelta(minutes=1),
    Topic.FRIEND: timedelta(hours=2),
    Topic.REPORT: timedelta(minutes=10),
}
# These may wait until the phone wakes by itself.
_UNHURRIED = (Topic.CHALLENGE, Topic.REPORT)

_threads = ThreadPoolExecutor(POSTS_AT_ONCE, thread_name_prefix="push")
under_way: dict[Future[services.Answer], SentCall] = {}


def send_due() -> None:
    for post in [each for each in under_way if each.done()]:
        sent = under_way.pop(post)
        with contained(sent.pk, "Call %s failed"):
            _act_on(post.result(), sent)
    if not (Subscription.objects.exists() and (due := calls.due())):
        return
    recipients = _recipients({call.member_id for call in due})
    for call in due:
        with contained(call.member_id, "A call to member %s failed"):
            recipients[call.member_id].offer(call)


class Recipient:
    """A member's devices and choices, and what they were sent in the last day."""

    def __init__(self) -> None:
        self.devices: list[Subscription] = []
        self.preferences = CallPreferences()
        self.sent: list[SentCall] = []

    def offer(self, call: Call) -> None:
        for device in self.devices:
            goes = self._wants(call, device) and _has_room_for(device) and _may_send(call, device)
            if goes and (sent := actions.note_sent(call, device)):
                self.sent.append(sent)
                under_way[_post(call, device)] = sent
                budget.rest()

    def _wants(self, call: Call, device: Subscription) -> bool:
        now, choices = timezone.now(), self.preferences
        same = [each for each in self.sent if (each.topic, each.about) == (call.topic, call.about)]
        if call.topic in choices.muted or any(each.subscription_id == device.pk for each in same):
            return False
        if call.topic in ASKED_FOR:
            return True
        if choices.is_quiet_at(device.hour_at(now)):
            return False
        return bool(same) or not (self._is_resting(call) or self._is_capped(call))

    def _is_resting(self, call: Call) -> bool:
        since = timezone.now() - RESTS.get(call.topic, timedelta())
        lately = ((each.topic, each.sender_id) for each in self.sent if each.sent_at > since)
        return (call.topic, call.sender_id) in lately

    def _is_capped(self, call: Call) -> bool:
        """Friends who wait may use half of the cap, so that an invitation still gets through."""
        counted = {(each.topic, each.about) for each in self.sent if each.topic not in ASKED_FOR}
        cap = self.preferences.daily_cap
        of_friends = sum(topic == Topic.FRIEND for topic, _ in counted)
        return len(counted) >= cap or (call.topic == Topic.FRIEND and of_friends >= cap / 2)


def _recipients(member_ids: set[int]) -> dict[int, Recipient]:
    now, found = timezone.now(), defaultdict[int, Recipient](Recipient)
    reachable = Subscription.objects.filter(member__pk__among=member_ids, reachable_at__lte=now)
    for device in reachable.select_related("member"):
        found[device.member_id].devices.append(device)
    for preferences in CallPreferences.objects.filter(member__pk__among=member_ids):
        found[preferences.member_id].preferences = preferences
    for sent in SentCall.objects.filter(member__pk__among=member_ids, sent_at__gt=now - DAY):
        found[sent.member_id].sent.append(sent)
    return found


def _has_room_for(device: Subscription) -> bool:
    """One post at a time to a device, so that it gets them in order, and a 429 is heeded."""
    busy = [sent.subscription_id for sent in under_way.values()]
    return len(busy) < POSTS_AT_ONCE and device.pk not in busy


def _may_send(call: Call, device: Subscription) -> bool:
    """A new password or a ban ends a login and leaves its row. The operator may drop a service."""
    logged_in = logins.members([device.session_id]).get(device.session_id)
    if logged_in != device.member or not services.service_of(device.endpoint):
        actions.forget(Subscription.objects.filter(pk=device.pk, session=device.session_id))
        return False
    return call.seat_at is None or _is_welcome(device.member, call.seat_at)


def _is_welcome(member: Member, table: Table) -> bool:
    return Table.objects.welcoming(member).exclude(seats__member=member).contains(table)


def _post(call: Call, device: Subscription) -> Future[services.Answer]:
    site, language = SiteSettings.cached(), device.member.reading_language
    with translation.override(language):
        message = {"title": call.words(), "body": site.name, "lang": language, "url": call.url}
    payload = msgspec.json.encode(message | taps.offer(call))
    headers = {
        "TTL": str(max(0, (call.until - timezone.now()) // timedelta(seconds=1))),
        "Urgency": "normal" if call.topic in _UNHURRIED else "high",
        # At the service, a call takes the place of an older one that leads to the same page.
        "Topic": hashlib.sha256(f"{device.auth}{call.url}".encode()).hexdigest()[:32],
    }
    address = services.Address(device.endpoint, services.Keys(device.p256dh, device.auth))
    return _threads.submit(services.post, address, payload, headers, site.operator["email"])


def _act_on(answer: services.Answer, sent: SentCall) -> None:
    status = answer.status
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        actions.forget(Subscription.objects.filter(sentcall=sent))
    elif status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        actions.try_later(sent, answer.wait)
    elif status >= HTTPStatus.MULTIPLE_CHOICES:  # Such as 413: the same post would fail again.
        logger.warning("A push service answered %s to a call (%s)", status, sent.topic)
