"""What reaches a member on a page that is already open."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.actions.members import keep_online
from accounts.models import Member
from accounts.models.friendships import names_of_friends
from game.models import Notice, Seat
from game.views.friends.whereabouts import friends_in_lobby
from game.wording.news.friends import Invitation


@require_safe
@never_cache
def latest(request: HttpRequest) -> HttpResponse:
    """A page in sight asks every few seconds, but the table's only when its socket says to."""
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    member = request.user
    keep_online(member)
    unread = member.notices.unread().standing().count()
    context: dict[str, Any] = {"unread": unread, "call": call_for(member) if unread else None}
    if "friends" in request.GET:
        context["friends"] = friends_in_lobby(member)
    return render(request, "inbox/latest.html", context)


def friends_setup(member: Member) -> dict[str, object]:
    """For the table's script."""
    if not member.can_have_friends:
        return {}
    names = names_of_friends(member)
    return {"hasFriends": bool(names), "befriended": names}


def call_for(member: Member) -> Notice | None:
    """One at a time, the newest first. Nobody is invited to where they sit."""
    calls = member.notices.calling().standing().select_related("sender")
    own_table = Seat.objects.filter(member=member).values("table__code")
    return calls.exclude(kind=Invitation.tag(), about__in=own_table).order_by("pk").last()
