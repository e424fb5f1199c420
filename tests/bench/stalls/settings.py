"""The site's own, but beat asks for the measured jobs every second, and not after minutes."""

from batak_site.settings import *  # noqa: F403

CELERY_BEAT_SCHEDULE = {
    name: {"task": name, "schedule": 1, "options": {"expires": 30}}
    for name in ("game.tasks.purge_newcomers", "game.daily.tasks.tend_daily")
}
