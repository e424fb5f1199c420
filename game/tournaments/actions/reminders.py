"""Calling those who have joined the site's own evening, shortly before its hour."""

from django.dispatch import Signal
from django.utils import timezone

from accounts.actions import mail
from accounts.models import Member
from accounts.origin import public_url
from game import signals
from game.inbox import actions as inbox
from game.tournaments.actions import lifecycle, organising
from game.tournaments.models import LATE_FOR, REMINDER_BEFORE, Tournament
from game.tournaments.notices import EveningBegun, StartsSoon

# With `member_ids`: those of them whose phone will tell them, and who so need no mail.
reached_by_push = Signal()


def send_if_due(evening: Tournament) -> None:
    if not _is_due(evening):
        return
    with lifecycle.changing(evening.pk) as evening:
        if _is_due(evening):
            evening.has_reminded = True
            _send(evening)


def _is_due(evening: Tournament) -> bool:
    if evening.has_reminded or evening.rounds_begun or evening.finished_at or not evening.starts_at:
        return False
    return -REMINDER_BEFORE <= timezone.now() - evening.starts_at < LATE_FOR


def _send(evening: Tournament) -> None:
    assert evening.starts_at is not None
    joined = Member.objects.filter(entered__in=evening.entrants.playing())
    told = list(joined.exclude(pk__in=organising.bans().values("member")))
    keys = [member.pk for member in told]
    content = StartsSoon(f"{timezone.localtime(evening.starts_at):%H:%M}")
    lasts = evening.starts_at + LATE_FOR - timezone.now()
    url = evening.get_absolute_url()
    inbox.notify_all(keys, content, about=evening.code, url=url, alert_for=lasts)
    pushed = set().union(*signals.ask(reached_by_push, Tournament, member_ids=keys))
    link = origin + url if (origin := public_url()) else ""
    for member in told:
        if not (member.is_online or member.is_guest or member.pk in pushed):
            mail.tell(member, "tournaments/reminder", time=content.time, link=link)


def take_back(evening: Tournament) -> None:
    for kind in (StartsSoon, EveningBegun):
        inbox.withdraw(kind, evening.code)
