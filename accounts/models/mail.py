from django.db import models
from django.utils import timezone


class OutgoingEmail(models.Model):
    """A mail that has not gone out yet. It waits here, since its link must not reach the broker."""

    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    posted_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "accounts_letter"

    def __str__(self) -> str:
        return self.subject
