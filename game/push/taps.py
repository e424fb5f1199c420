"""What a tap on a notification does, before its page opens.

A service worker cannot read the CSRF cookie. So a call carries a signed ticket in its place, which
only the member's browser can decrypt.
"""

from django.core import signing
from django.urls import reverse
from msgspec import Struct

from accounts.models import Member
from game.push.calls import NEWS_LASTS, Call

_SALT = "push.tap"


class Tap(Struct):
    notice_id: int | None
    table_code: str
    friend_id: int  # who waited there


def offer(call: Call) -> dict[str, str]:
    """Its part of the push. Nothing, if opening the page is all that there is to do."""
    if not (call.notice_id or call.seat_at):
        return {}
    tap = (call.notice_id, call.seat_at.code if call.seat_at else "", call.sender_id or 0)
    ticket = signing.dumps(tap, salt=f"{_SALT}.{call.member_id}")
    return {"answer": reverse("push:answer"), "ticket": ticket}


def read(ticket: str, member: Member) -> Tap | None:
    try:
        return Tap(*signing.loads(ticket, salt=f"{_SALT}.{member.pk}", max_age=NEWS_LASTS))
    except signing.BadSignature:
        return None
