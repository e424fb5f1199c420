from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member

KEPT_FOR = timedelta(days=90)
LONGEST_TEXT = 2000


class EnquiryQuerySet(models.QuerySet["Enquiry"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def of_strangers(self) -> Self:
        """From visitors and guests, of whom one person can be any number."""
        return self.filter(Q(member=None) | Q(member__is_guest=True))


class Enquiry(models.Model):
    """A message to the operator, and their answer."""

    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="enquiries")
    reply_to = models.CharField(max_length=254, blank=True)  # as typed; the site never writes to it
    text = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    was_announced = models.BooleanField(default=False)  # to the operator
    answer = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True, db_index=True)

    objects = EnquiryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "enquiries"

    def __str__(self) -> str:
        return f"from {self.member or 'a visitor'}"
