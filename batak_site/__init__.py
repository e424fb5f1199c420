# Loaded with the settings, so that every process sends its tasks through this one app.
from batak_site.celery import app as celery_app

__all__ = ["celery_app"]
