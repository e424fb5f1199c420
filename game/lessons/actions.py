from collections.abc import Iterable

from django.db import transaction

from accounts.actions import members
from accounts.models import Member
from game.lessons.models import FinishedLesson


@transaction.atomic
def finish(member: Member, names: Iterable[str]) -> None:
    if members.lock_any(member):  # or the account has just been deleted
        rows = [FinishedLesson(member=member, name=name) for name in names]
        FinishedLesson.objects.bulk_create(rows, ignore_conflicts=True)
