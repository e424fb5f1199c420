from django.db.models import Count, Q, QuerySet

from accounts.models import Member
from game.clubs.models import Club
from game.tournaments.public import listed


def with_sizes() -> QuerySet[Club]:
    return Club.objects.annotate(size=Count("memberships", filter=Q(memberships__is_removed=False)))


def open_clubs(viewer: Member | None) -> list[Club]:
    """Those that are listed and take newcomers, the largest first."""
    return listed(with_sizes().filter(is_open=True).order_by("-size", "pk"), "manager", viewer)
