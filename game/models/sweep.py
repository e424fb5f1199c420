from datetime import timedelta

from django.db import models
from django.utils import timezone

# Three sweeps in a row are missing.
OUTAGE = timedelta(seconds=6)


class Sweep(models.Model):
    """One row: when the sweep last ran. A gap means that the site was down."""

    ran_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"swept at {self.ran_at}"

    @classmethod
    def is_recent(cls) -> bool:
        return cls.objects.filter(ran_at__gt=timezone.now() - OUTAGE).exists()
