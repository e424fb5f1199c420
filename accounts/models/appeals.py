from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models.sanctions import Sanction

MAX_LENGTH = 1000


class AppealQuerySet(models.QuerySet["Appeal"]):
    def waiting(self) -> Self:
        return self.filter(answered_at=None)


class Appeal(models.Model):
    """A member's one answer to a sanction, and staff's to that. The staff log has who gave it."""

    sanction = models.OneToOneField(Sanction, models.CASCADE, related_name="appeal")
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, db_index=True)
    granted = models.BooleanField(default=False)
    answer = models.TextField(blank=True)

    objects = AppealQuerySet.as_manager()

    def __str__(self) -> str:
        return f"against {self.sanction}"
