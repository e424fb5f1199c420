from typing import Any, Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts import compiled
from accounts.models.members import Member

MOST_FRIENDS = 200
REQUESTS_IN_A_DAY = 20


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def of(self, member: Member) -> Self:
        return self.filter(Q(asker=member) | Q(asked=member))

    def unanswered(self) -> Self:
        return self.filter(state=Friendship.State.ASKED)

    def between(self, one: Member, other: Member) -> Self:
        return self.filter(Q(asker=one, asked=other) | Q(asker=other, asked=one))


class Friendship(models.Model):
    """One row for two members, from the moment that either asks."""

    class State(models.TextChoices):
        ASKED = "asked"
        ACCEPTED = "accepted"
        ENDED = "ended"  # in any way. It stays while it counts towards the limits on asking.

    asker = models.ForeignKey(Member, models.CASCADE, related_name="+")
    asked = models.ForeignKey(Member, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    asked_at = models.DateTimeField(default=timezone.now)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                Least("asker", "asked"), Greatest("asker", "asked"), name="one_friendship_a_pair"
            ),
            models.CheckConstraint(condition=~Q(asker=F("asked")), name="not_ones_own_friend"),
        )

    def __str__(self) -> str:
        return f"{self.asker} and {self.asked}: {self.state}"


def friends_of(member: Member) -> models.QuerySet[Member]:
    return Member.objects.filter(pk__in=_ids_of_friends(member))


def names_of_friends(member: Member) -> list[str]:
    return [name for (name,) in _names_of_friends(member)]


@compiled.rows
def _names_of_friends(member: Member) -> models.QuerySet[Member, Any]:
    return friends_of(member).values_list("username")


def circle_of(member: Member) -> models.QuerySet[Member]:
    """The member and their friends. An OR would have the database look at every member."""
    own = Member.objects.filter(pk=member.pk).values("pk")
    return Member.objects.filter(pk__in=_ids_of_friends(member, own))


def _ids_of_friends(member: Member, *more: Any) -> models.QuerySet[Any]:
    accepted = Friendship.objects.filter(state=Friendship.State.ACCEPTED)
    asked, askers = accepted.filter(asker=member), accepted.filter(asked=member)
    return asked.values("asked").union(askers.values("asker"), *more)
