"""Notices for a member: sending them, and taking them back."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from accounts.models import Member
from game.models import Notice
from game.models.tables import kept_apart_from
from game.wording.news import News


def notify(
    member: Member,
    news: News,
    *,
    about: str,
    url: str = "",
    sender: Member | None = None,
    call_for: timedelta | None = None,
) -> None:
    """Once for each member, kind and `about`, and never across a block.

    It locks no row, so any transaction may call it. A call also shows on whatever page is open.
    """
    if sender and kept_apart_from(member).contains(sender):
        return
    notice = Notice(member=member, sender=sender, kind=news.tag(), about=about, url=url)
    notice.details = msgspec.to_builtins(news)
    del notice.details["kind"]
    if call_for:
        notice.calls_until = timezone.now() + call_for
    Notice.objects.bulk_create([notice], ignore_conflicts=True)


def withdraw(kind: type[News], about: str, member: Member | None = None) -> None:
    """From that member's inbox, or from everyone's."""
    notices = Notice.objects.telling(kind).filter(about=about)
    (notices.filter(member=member) if member else notices).delete()
