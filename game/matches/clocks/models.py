"""Whether the site is serving. A clock runs out only while it is."""

from datetime import timedelta
from typing import NamedTuple, Self

from django.db import models
from django.utils import timezone

from accounts import compiled

SWEEP = "sweep"
SWEEP_GAP = timedelta(seconds=6)  # Three sweeps in a row are missing.
WEB_INTERVAL = timedelta(seconds=0.5)
WEB_GAP = 4 * WEB_INTERVAL


class Uptime(models.Model):
    """An unbroken run of the sweep, or of one web process. A gap means that it was down.

    One from the future means that the clock was set back, which counts as a gap too.
    """

    name = models.CharField(max_length=32, primary_key=True)
    since = models.DateTimeField(default=timezone.now)
    at = models.DateTimeField(default=timezone.now)
    sockets = models.PositiveIntegerField(default=0)
    tables = models.JSONField(default=list)  # the keys of those whose players it serves

    class Meta:
        db_table = "game_pulse"

    def __str__(self) -> str:
        return f"{self.name} at {self.at}"


@compiled.objects
def _runs() -> models.QuerySet[Uptime]:
    return Uptime.objects.defer("tables")


class Vitals(NamedTuple):
    sweep: Uptime | None  # None if it has stopped
    living: list[Uptime]  # of web processes
    stopped: list[Uptime]

    @classmethod
    def read(cls) -> Self:
        web = {run.name: run for run in _runs()}
        now = timezone.now()  # After the query, which may itself have waited out an outage.
        sweep = web.pop(SWEEP, None)
        return cls(
            sweep=sweep if sweep and abs(now - sweep.at) < SWEEP_GAP else None,
            living=[run for run in web.values() if abs(now - run.at) < WEB_GAP],
            stopped=[run for run in web.values() if abs(now - run.at) >= WEB_GAP],
        )

    @property
    def steady(self) -> bool:
        """Nothing has been down since the clocks were last started."""
        return self.sweep is not None and not self.stopped

    @property
    def all_were_down(self) -> bool:
        """The sweep had a gap, or no web process has run on through another's."""
        return self.sweep is None or any(
            all(other.since > run.at for other in self.living) for run in self.stopped
        )

    @property
    def web_is_down(self) -> bool:
        return bool(self.stopped) and not self.living
