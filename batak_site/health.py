from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from game.models import Sweep


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """A recent sweep shows that beat, the broker and a worker are all alive."""
    try:
        checks = {"database": True, "sweep": Sweep.is_recent()}
    except DatabaseError:
        checks = {"database": False, "sweep": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
