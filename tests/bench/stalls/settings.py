"""The site's own, but beat asks for the measured jobs every second, and not after minutes."""

from batak_site.settings import *  # noqa: F403
from batak_site.settings import CELERY_BEAT_SCHEDULE

for name in ("purge_newcomers", "daily"):
    CELERY_BEAT_SCHEDULE[name] = {**CELERY_BEAT_SCHEDULE[name], "schedule": 1}
