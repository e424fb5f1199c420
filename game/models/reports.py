from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FormerMember, Member, Sanction
from game.models.chat import ChatLine

MODERATORS = "Moderators"


class Ground(models.TextChoices):
    ABUSE = "abuse", _("Abuse")
    CHEATING = "cheating", _("Cheating")
    STALLING = "stalling", _("Stalling")


class Verdict(models.TextChoices):
    DISMISS = "dismiss", _("Dismissed")
    DELETE = "delete", _("Message deleted")
    WARN = "warn", _("Warning")
    MUTE = "mute", _("Chat ban")
    BAN = "ban", _("Ban")
    RENAME = "rename", _("Name taken away")


class Report(models.Model):
    """One thing for staff to look at: a message, a title, a player at a table, or a member."""

    subject = models.ForeignKey(Member, models.CASCADE, null=True, related_name="reports")
    former = models.ForeignKey(FormerMember, models.CASCADE, null=True, related_name="reports")
    about = models.CharField(max_length=50)  # names the thing, so that complaints of it merge
    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, related_name="reports")
    table = models.ForeignKey("game.Table", models.CASCADE, null=True, related_name="reports")
    match = models.ForeignKey("game.Match", models.CASCADE, null=True, related_name="+")
    # A name that the subject gave to something, as it was then, and that thing's path.
    title = models.TextField(blank=True)
    title_url = models.TextField(blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)  # blank while open
    closed_at = models.DateTimeField(null=True)
    sanction = models.OneToOneField(Sanction, models.SET_NULL, null=True, related_name="report")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("subject", "about"), condition=Q(closed_at=None), name="one_open_report"
            ),
            models.CheckConstraint(
                condition=Q(subject=None) ^ Q(former=None), name="report_has_one_subject"
            ),
        )
        indexes = (models.Index(fields=("closed_at", "id"), name="report_queue"),)
        permissions = (("moderate", "Can moderate chat and members"),)

    def __str__(self) -> str:
        return f"{self.accused}: {self.about}"

    @property
    def accused(self) -> Member | FormerMember:
        accused = self.subject or self.former
        assert accused is not None
        return accused


class Complaint(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="complaints", db_index=False)
    # Null for the site's own, and once the member is gone.
    reporter = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="complaints")
    by_filter = models.BooleanField(default=False)  # or by another of the site's own checks
    ground = models.CharField(max_length=10, choices=Ground)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("report", "reporter"), name="one_complaint_each"),
        )

    def __str__(self) -> str:
        return f"{self.ground} in {self.report}"
