from django.db import models

from accounts.models import Member


class FinishedLesson(models.Model):
    # The constraint's index serves this key too.
    member = models.ForeignKey(
        Member, models.CASCADE, related_name="finished_lessons", db_index=False
    )
    name = models.CharField(max_length=32)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("member", "name"), name="lesson_once"),)

    def __str__(self) -> str:
        return f"{self.member} has finished {self.name}"
