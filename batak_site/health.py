"""/healthz and /metrics."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.decorators import async_only_middleware
from django.views.decorators.cache import never_cache

from batak_site.metrics import metrics
from game import outages
from game.matches.clocks.models import Vitals
from game.sockets.uptime import reach_layer

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """A recent sweep shows that beat and a worker are alive too."""
    checks = {"database": False, "redis": False, "sweep": False}
    with suppress(*outages.OUTAGES):
        checks |= {"sweep": Vitals.read().sweep is not None, "database": True}
    with suppress(*outages.OUTAGES):
        reach_layer()
        checks["redis"] = True
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


PROBES = {"/healthz": sync_to_async(healthz), "/metrics": sync_to_async(metrics)}


@async_only_middleware
def answer_probes(get_response: Handler) -> Handler:
    """Ahead of all else, since a probe comes over plain HTTP and knows only an address."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz" and "alive" in request.GET:
            return JsonResponse({"alive": True})  # The proxy asks only whether the process answers.
        return await PROBES.get(request.path, get_response)(request)

    return middleware
