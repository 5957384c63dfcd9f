"""What has been measured, and its table."""

import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

samples: dict[str, list[float]] = defaultdict(list)


@contextmanager
def timed(name: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    samples[f"{name} (ms)"].append(1000 * (time.perf_counter() - start))


def report() -> Iterator[str]:
    yield "| Measure | Samples | Median | p95 | Worst |\n|---|--:|--:|--:|--:|"
    for name, values in samples.items():
        p95 = sorted(values)[math.ceil(0.95 * len(values)) - 1]
        figures = (statistics.median(values), p95, max(values))
        shown = (f"{each:,.{1 if abs(each) < 10 else 0}f}" for each in figures)
        yield f"| {name} | {len(values)} | {' | '.join(shown)} |"
