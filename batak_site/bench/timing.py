import statistics
import time
from collections.abc import Callable, Iterable

Figures = dict[str, float]


def measure(runs: Iterable[Callable[[], object]]) -> Figures:
    millis = []
    for run in runs:
        started = time.perf_counter()
        run()
        millis.append((time.perf_counter() - started) * 1000)
    return summarise(millis)


def summarise(millis: list[float]) -> Figures:
    return {
        "runs": len(millis),
        "median_ms": round(statistics.median(millis), 2),
        "p99_ms": round(statistics.quantiles(millis, n=100, method="inclusive")[-1], 2),
        "max_ms": round(max(millis), 2),
    }
