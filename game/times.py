"""The database keeps datetimes, and the engine whole milliseconds since 1970."""

from datetime import UTC, datetime, timedelta

from game.engine.live.clock import Millis

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def to_millis(moment: datetime) -> Millis:
    return (moment - _EPOCH) // _MILLISECOND


def from_millis(millis: Millis) -> datetime:
    return _EPOCH + millis * _MILLISECOND
