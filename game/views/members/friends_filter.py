"""The switch that every board has. templates/friends/filter.html draws it."""

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Member
from accounts.models.friendships import circle_of


def circle(request: HttpRequest) -> QuerySet[Member] | None:
    """The viewer and their friends, or None for a board of everyone."""
    viewer = request.user
    if request.GET.get("friends") == "1" and viewer.is_authenticated and viewer.can_have_friends:
        return circle_of(viewer)
    return None
