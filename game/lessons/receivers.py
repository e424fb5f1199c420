from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Member
from accounts.signals import guest_logged_in
from game import signals
from game.lessons import actions, progress


@receiver([user_signed_up, user_logged_in])
def keep_visitors_progress(request: HttpRequest, user: Member, **kwargs: Any) -> None:
    """At sign-up already, since another browser may confirm the address."""
    progress.hand_over(request, user)


@receiver(guest_logged_in)
def keep_guests_progress(guest: Member, member: Member, **kwargs: Any) -> None:
    actions.finish(member, progress.finished_by(guest))


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    return {"finished_lessons": member.finished_lessons.order_by("pk").values("name")}
