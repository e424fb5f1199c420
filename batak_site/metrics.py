"""Prometheus' page. It has only counts and times, and opens only with BATAK_METRICS_TOKEN."""

import os
from collections.abc import Iterator

import prometheus_client as prometheus
from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from game.matches.clocks.models import Vitals
from game.metrics import alarm_lateness, move_latency
from game.tables.models import Status, Table

# Where the processes of one machine add up their times.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_IN_USE = (Status.WAITING, Status.PLAYING, Status.FINISHED)


class SiteCollector(Collector):
    """From the database, and so of the whole site, whichever process is asked."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        in_use = Table.objects.filter(status__in=_IN_USE)
        counts = dict(in_use.values_list("status").annotate(Count("pk")))
        tables = GaugeMetricFamily("batak_tables", "Tables in use.", labels=["status"])
        for status in _IN_USE:
            tables.add_metric([status.value], counts.get(status, 0))
        yield tables
        web = Vitals.read().living
        yield GaugeMetricFamily("batak_sockets", "Open sockets.", sum(p.sockets for p in web))
        yield GaugeMetricFamily("batak_web_processes", "Web processes that serve.", len(web))


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return HttpResponseNotFound()
    registry = prometheus.CollectorRegistry()
    registry.register(SiteCollector())
    if SHARED_FOLDER in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(move_latency)
        registry.register(alarm_lateness)
    page = prometheus.generate_latest(registry)
    return HttpResponse(page, content_type=prometheus.CONTENT_TYPE_LATEST)
