import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")

app = Celery("batak")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # Celery's current app is per thread, and moves are made in many.
