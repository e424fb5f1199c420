"""/healthz, and /metrics for Prometheus, which opens only with BATAK_METRICS_TOKEN."""

import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

import prometheus_client as prometheus
from asgiref.sync import sync_to_async
from django.conf import settings
from django.db.models import Count
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotFound,
    JsonResponse,
)
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.decorators import async_only_middleware
from django.views.decorators.cache import never_cache
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from game import outages
from game.matches.clocks.models import Vitals
from game.metrics import alarm_lateness, move_latency
from game.sockets.broadcast import get_broadcast
from game.tables.models import Status, Table

# Where the processes of one machine add up their times.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
CHALLENGE = "Batak-Challenge"
_IN_USE = (Status.WAITING, Status.PLAYING, Status.FINISHED)

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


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


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """A recent sweep shows that beat and a worker are alive too."""
    checks = {"database": False, "redis": False, "sweep": False}
    with suppress(*outages.OUTAGES):
        checks |= {"sweep": Vitals.read().sweep is not None, "database": True}
    with suppress(*outages.OUTAGES):
        get_broadcast().probe()
        checks["redis"] = True
    response = JsonResponse(checks, status=200 if all(checks.values()) else 503)
    if challenge := request.headers.get(CHALLENGE):
        response[CHALLENGE] = answer_to(challenge)
    return response


def answer_to(challenge: str) -> str:
    """By which `doctor` tells this site from another one at its address."""
    return salted_hmac(CHALLENGE, challenge, algorithm="sha256").hexdigest()


PROBES = {"/healthz": sync_to_async(healthz), "/metrics": sync_to_async(metrics)}


@async_only_middleware
def answer_probes(get_response: Handler) -> Handler:
    """Ahead of all else, since a probe comes over plain HTTP and knows only an address."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz" and "alive" in request.GET:
            return JsonResponse({"alive": True})  # The proxy asks only whether the process answers.
        return await PROBES.get(request.path, get_response)(request)

    return middleware
