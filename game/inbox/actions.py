"""Notices for a member: sending them, reading them, and taking them back."""

from collections.abc import Collection, Iterable
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import budget
from accounts.models import Member
from game.inbox.models import KEPT_FOR, Notice
from game.inbox.notices import NoticeKind
from game.sockets import announce
from game.tables.models import kept_apart_from


def notify(
    member: Member,
    content: NoticeKind,
    *,
    about: str,
    url: str = "",
    sender: Member | None = None,
    alert_for: timedelta | None = None,
) -> None:
    """Once for each member, kind and `about`, and never across a block.

    It locks no row, so any transaction may call it. An alert also shows on whatever page is open.
    """
    notify_all([member.pk], content, about=about, url=url, sender=sender, alert_for=alert_for)


def notify_all(
    member_ids: Iterable[int],
    content: NoticeKind,
    *,
    about: str,
    url: str,
    sender: Member | None = None,
    alert_for: timedelta | None = None,
) -> None:
    """As `notify`, without a query for each member."""
    apart = kept_apart_from(sender).values_list("pk", flat=True) if sender else ()
    told = sorted({*member_ids} - {*apart})
    details = msgspec.to_builtins(content)
    fields = {"kind": details.pop("kind"), "about": about, "url": url, "sender": sender}
    if alert_for:
        fields["alert_until"] = timezone.now() + alert_for
    notices = [Notice(member_id=key, details=details, **fields) for key in told]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    if alert_for:
        announce.alerts_changed(*told)


def withdraw(kind: type[NoticeKind], about: str, member: Member | None = None) -> None:
    """From that member's inbox, or from everyone's."""
    notices = Notice.objects.telling(kind).filter(about=about)
    discard(notices.filter(member=member) if member else notices)


def discard(notices: QuerySet[Notice]) -> None:
    alerted = set(notices.filter(alert_until__gt=timezone.now()).values_list("member", flat=True))
    notices.delete()
    if alerted:
        announce.alerts_changed(*alerted)


@transaction.atomic
def mark_read(member: Member, notice_ids: Collection[int]) -> None:
    """An alert ends in all their tabs."""
    unread = member.notices.unread().filter(pk__in=notice_ids)
    if unread.alerting().exists():
        announce.alerts_changed(member.pk)
    unlocked = unread.select_for_update(skip_locked=True, no_key=True)
    Notice.objects.filter(pk__in=unlocked).update(read_at=timezone.now())


def purge() -> None:
    budget.delete(Notice.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR))
