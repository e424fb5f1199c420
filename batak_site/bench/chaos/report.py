from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec import Struct

from batak_site.bench.chaos.party import Made


class Report(Struct, kw_only=True):
    faults: int
    moves_acknowledged: int
    moves_lost: int
    moves_doubled: int
    tables_stuck: int
    gold_drift: int
    recovery_s: float
    tables: int
    records: int
    records_rejected: int
    turns_lost: int
    seats_lost: int
    tables_cancelled: int
    audit_passed: bool
    recovery_s_by_fault: dict[str, float]

    @property
    def problems(self) -> list[str]:
        """Not the recovery time, which says as much of the machine as of the site."""
        expected = {
            **dict.fromkeys(("moves_lost", "moves_doubled", "tables_stuck", "gold_drift"), 0),
            **dict.fromkeys(("records_rejected", "turns_lost", "seats_lost"), 0),
            "tables_cancelled": 1,  # the one that was poisoned
            "audit_passed": True,
        }
        return [name for name, value in expected.items() if getattr(self, name) != value]


def compare(acknowledged: Collection[Made], log: list[list[Any]]) -> dict[str, int]:
    """In one deal, a seat never rightly makes the same move twice."""
    logged = Counter(Made(*row) for row in log)
    return {
        "moves_acknowledged": len(acknowledged),
        "moves_lost": sum(move not in logged for move in acknowledged),
        "moves_doubled": logged.total() - len(logged),
    }
