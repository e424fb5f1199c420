"""How much one member may ask of the sockets."""

import time
import uuid
from typing import Any

MESSAGES_A_SECOND = 40
MESSAGES_IN_A_BURST = 200
FLOOD = 1_000
SOCKETS_FOR_A_MEMBER = 20


class Pace:
    """A leaky bucket of one socket's messages. Those that are refused count too."""

    def __init__(self) -> None:
        self._level = 0.0
        self._at = time.monotonic()

    def count(self) -> None:
        now = time.monotonic()
        self._level = max(0, self._level - (now - self._at) * MESSAGES_A_SECOND) + 1
        self._at = now

    @property
    def too_fast(self) -> bool:
        return self._level > MESSAGES_IN_A_BURST

    @property
    def flooding(self) -> bool:
        return self._level > FLOOD


class Seniority:
    """Counts the member's sockets, in any process, that are newer than this one.

    The oldest gives way, so dead connections never lock a member out and nothing is stored.
    """

    def __init__(self) -> None:
        self._rank = f"{time.time_ns():020}.{uuid.uuid4().hex}"
        self._newer: set[str] = set()

    def event(self, *, is_open: bool) -> dict[str, Any]:
        return {"type": "member.socket", "rank": self._rank, "is_open": is_open}

    def note(self, event: dict[str, Any]) -> None:
        if not event["is_open"]:
            self._newer.discard(event["rank"])
        elif event["rank"] > self._rank:
            self._newer.add(event["rank"])

    @property
    def newer(self) -> int:
        return len(self._newer)
