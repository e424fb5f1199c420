"""Moderators are told when a report or an appeal has waited."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import budget
from accounts.actions import mail
from accounts.actions.staff import has_authority
from accounts.models import Appeal, FormerMember, Member
from game.inbox import actions as inbox
from game.inbox.models import Notice
from game.moderation.actions.appeals import is_for_another, moderators
from game.moderation.models import Report
from game.moderation.notices import CaseWaits

PATIENCE = timedelta(hours=1)
AGAIN_AFTER = timedelta(days=1)
_OLDEST_LOOKED_AT = 50


def remind() -> None:
    """Each who could act, once a day however many wait. An empty queue starts the count afresh."""
    now = timezone.now()
    reports = Report.objects.filter(closed_at=None, opened_at__lte=now - PATIENCE).order_by("pk")
    appeals = Appeal.objects.waiting().filter(made_at__lte=now - PATIENCE).order_by("pk")
    accused = [each.accused for each in reports[:_OLDEST_LOOKED_AT]]
    appealed = [each.sanction for each in appeals.select_related("sanction")[:_OLDEST_LOOKED_AT]]
    for moderator in moderators():
        theirs = [each.holder for each in appealed if not is_for_another(moderator, each)]
        _remind(moderator, [*accused, *theirs])
        budget.rest()


def _remind(moderator: Member, waiting: list[Member | FormerMember]) -> None:
    now, told = timezone.now(), Notice.objects.telling(CaseWaits).filter(member=moderator)
    if not any(has_authority(moderator, each) for each in waiting):
        inbox.discard(told)
    elif not told.filter(sent_at__gt=now - AGAIN_AFTER).exists():
        with transaction.atomic():
            inbox.discard(told)
            url = reverse("staff:queue")
            inbox.notify(moderator, CaseWaits(), about="", url=url, alert_for=PATIENCE)
            mail.tell(moderator, "moderation/waiting")
