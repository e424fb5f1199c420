from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from game.codes import CODE_LENGTH, new_code
from game.tournaments.models import Listable, Tournament

MOST_RUN = 3  # clubs, by one member
MOST_JOINED = 20
MOST_MEMBERS = 500
MOST_EVENINGS = 60  # in a season: one a week for a year, and a few more


class Club(Listable):
    """Its link is its invitation. Its row is the lock for its memberships and evenings."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    named_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="named_clubs")
    manager = models.ForeignKey(Member, models.PROTECT, related_name="managed_clubs")
    is_open = models.BooleanField(_("Anyone with the link may join"), default=True)
    season = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or gettext("Club")

    def get_absolute_url(self) -> str:
        return reverse("clubs:page", args=[self.code])

    def welcomes(self, member_id: int | None) -> bool:
        """Whether they are in, or could be. Nobody else sees the links to its evenings."""
        own = self.memberships.filter(member=member_id).first() if member_id else None
        return not own.is_removed if own else self.is_open


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        return self.filter(is_removed=False)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="memberships")
    is_removed = models.BooleanField(default=False)  # by the manager. The row keeps them out.
    joined_at = models.DateTimeField(default=timezone.now)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("club", "member"), name="joined_once"),)

    def __str__(self) -> str:
        return f"{self.member} in {self.club}"


class Evening(models.Model):
    """A tournament in one of a club's seasons."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    season = models.PositiveIntegerField()
    counts = models.BooleanField(default=True)  # One that was taken out stays, to be counted again.

    def __str__(self) -> str:
        return f"{self.tournament} at {self.club}"
