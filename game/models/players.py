from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Count, Exists, Max, Min, OuterRef, Q, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Member
from game.engine import standings
from game.models.tables import Kind, Table
from game.wording.names import DELETED


class PlayerQuerySet(models.QuerySet["Player"]):
    def finished(self) -> Self:
        return self.filter(place__isnull=False)

    def visible_to(self, viewer_id: int | None) -> Self:
        """A match that was not public is listed only for those who sat there."""
        return self.filter(_is_public_or_played_by(viewer_id))

    def known_to(self, viewer_id: int | None) -> Self:
        """How a match went tells how the cards lie, so it is kept from all who may yet get them."""
        hidden = Table.objects.filter(
            matches=OuterRef("match"), deals__hidden_until__gt=timezone.now()
        )
        return self.filter(_is_public_or_played_by(viewer_id) | ~Exists(hidden))

    def first_tries_at(self, offered_id: int) -> Self:
        """Of each member who took up a match's challenge, but for the one who made it."""
        tries = Player.objects.filter(match__table__deals__copied_from=offered_id)
        makers = Player.objects.filter(match=offered_id, member__isnull=False).values("member")
        firsts = tries.values("member").annotate(first=Min("pk")).values("first")
        return self.filter(pk__in=firsts, member__isnull=False).exclude(member__in=makers)

    def career(self) -> dict[str, int]:
        """To leave a solo match lets nobody down, so only those `in_company` can be `completed`."""
        in_company = ~Q(kind=Kind.PRACTICE)
        return self.finished().aggregate(
            matches=Count("pk"),
            wins=Count("pk", filter=Q(place=1, forfeited=False)),
            in_company=Count("pk", filter=in_company),
            completed=Count("pk", filter=in_company & Q(quit_at=None)),
            bids=Coalesce(Sum("contracts"), 0),
            bids_made=Coalesce(Sum("contracts_made"), 0),
        )

    def minutes_to_wait(self, member: Member) -> int:
        """Until the member may join a rated match, for having quit others."""
        now = timezone.now()
        quits = self.filter(
            member=member,
            quit_at__gt=now - timedelta(days=standings.QUITS_COUNT_FOR_DAYS),
            kind=Kind.PUBLIC,
            match__table__stake__gt=0,
            match__cancelled_at=None,
        ).aggregate(count=Count("pk"), last=Max("quit_at"))
        if not (wait := standings.minutes_to_wait(quits["count"])):
            return 0
        waited: int = (now - quits["last"]) // timedelta(minutes=1)
        return max(0, wait - waited)


def _is_public_or_played_by(member_id: int | None) -> Q:
    public = Q(kind=Kind.PUBLIC)
    if member_id is None:
        return public
    return public | Q(Exists(Player.objects.filter(match=OuterRef("match"), member=member_id)))


class Player(models.Model):
    """A member who began a match in a seat. It stays when they leave the table, or the site."""

    match = models.ForeignKey("game.Match", models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="played", db_index=False
    )
    # The table's, copied so that a profile adds up and filters a long career without a join.
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PUBLIC)
    quit_at = models.DateTimeField(null=True)  # by leaving, or by a surrender that forfeits
    took_hints = models.BooleanField(null=True)  # null for a match from before this was noted

    # The rest is set when the match is finished.
    place = models.PositiveSmallIntegerField(null=True)
    forfeited = models.BooleanField(default=False)
    points = models.IntegerField(null=True)
    gold = models.IntegerField(null=True)  # the prize less the stake
    contracts = models.PositiveSmallIntegerField(default=0)
    contracts_made = models.PositiveSmallIntegerField(default=0)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("match", "seat"), name="player_per_seat"),)
        indexes = (
            models.Index(fields=("member", "id"), name="career"),
            models.Index(
                fields=("member", "quit_at"), condition=Q(quit_at__isnull=False), name="quits"
            ),
        )

    def __str__(self) -> str:
        return f"seat {self.seat} in {self.match}"

    @property
    def name(self) -> str:
        return self.member.username if self.member else DELETED

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.forfeited
