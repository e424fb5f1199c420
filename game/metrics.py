"""What the site times, for Prometheus."""

from prometheus_client import Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

move_latency = Histogram(
    "batak_move_seconds",
    "From reading a member's move until it is committed and announced.",
    buckets=_SECONDS,
)
alarm_lateness = Histogram(
    "batak_alarm_late_seconds",
    "From when a match was due until an alarm or the sweep had seen to it.",
    buckets=_SECONDS,
)
