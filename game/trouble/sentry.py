"""Sentry is sent what the mail says, and no more.

Its integrations stay off. They collect requests, local variables and log lines, from which a hand
or a private link could only be filtered by guesswork.
"""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING

import sentry_sdk
from django.conf import settings
from django.core.cache import cache

from game.trouble.causes import Cause

if TYPE_CHECKING:
    from sentry_sdk.types import Event

SECONDS_BETWEEN_REPEATS = 600  # of one cause, or an outage would use up a month's quota


def send(causes: Iterable[Cause]) -> None:
    client = _client(settings.SENTRY_DSN)
    for cause in causes:
        if cache.add(f"sentry:{cause.key}", True, SECONDS_BETWEEN_REPEATS):
            client.capture_event(_event(cause))
    client.flush()


@functools.cache
def _client(dsn: str) -> sentry_sdk.Client:
    return sentry_sdk.Client(
        dsn,
        default_integrations=False,
        auto_enabling_integrations=False,
        attach_stacktrace=False,
        auto_session_tracking=False,
        enable_backpressure_handling=False,
        send_client_reports=False,
    )


def _event(cause: Cause) -> "Event":
    event: Event = {"level": "error", "message": cause.title, "fingerprint": [cause.key]}
    if cause.error:
        frames = [
            {"module": at.module, "function": at.function, "lineno": at.line, "in_app": at.is_own}
            for at in cause.frames
        ]
        stack = {"stacktrace": {"frames": frames}} if frames else {}
        event["exception"] = {"values": [{"type": cause.error, "value": cause.title, **stack}]}
    return event
