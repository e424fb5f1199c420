from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from accounts.models.members import Member


class Block(models.Model):
    """`member` does not hear `other`. A block also keeps `other` from `member`'s table."""

    class Kind(models.TextChoices):
        MUTE = "mute", _("Muted")
        BLOCK = "block", _("Blocked")

    member = models.ForeignKey(Member, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(Member, models.CASCADE, related_name="blocks_by_others")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("member", "other"), name="blocked_once"),
            models.CheckConstraint(condition=~Q(member=F("other")), name="not_oneself"),
        )

    def __str__(self) -> str:
        return f"{self.member}: {self.kind} {self.other}"
