"""Signs of life, from the sweep and from each web process."""

import uuid
from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from game.models import Pulse
from game.models.pulses import SWEEP, WEB_GAP


def note_web(name: str | None, sockets: int) -> str:
    """Gives the name to use next. After a gap it is a new one: the sweep must see the old stop."""
    now = timezone.now()
    if Pulse.objects.filter(name=name, at__gt=now - WEB_GAP).update(at=now, sockets=sockets):
        return str(name)
    return Pulse.objects.create(name=uuid.uuid4().hex, sockets=sockets).name


def note_sweep() -> None:
    Pulse.objects.filter(name=SWEEP).update(at=timezone.now())


@transaction.atomic
def note_fresh_start(stopped: Collection[Pulse]) -> None:
    now = timezone.now()
    Pulse.objects.update_or_create(name=SWEEP, defaults={"since": now, "at": now})
    Pulse.objects.filter(name__in=[pulse.name for pulse in stopped]).delete()
