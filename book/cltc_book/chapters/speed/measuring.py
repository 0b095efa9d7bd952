"""Clocks and memory gauges, and the rows that benchmarks return."""

import platform
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter, sleep

import joblib
import psutil

from cltc_lib.evaluation.results import Row, rows

_PATIENCE = 5  # Seconds. A contender that has run this long in all is not repeated.


def record(
    benchmark: str,
    size: int,
    method: str,
    scores: Mapping[str, float],
    run: int = 0,
    dataset: str = "synthetic",
    language: str = "any",
) -> list[Row]:
    """Result rows that also name the benchmark, its size and the machine."""
    extra: Row = {"benchmark": benchmark, "size": size, "hardware": hardware()}
    variant = f"{benchmark}, size={size}"
    return rows(
        scores, dataset=dataset, language=language, method=method, variant=variant, run=run, **extra
    )


def race(
    benchmark: str,
    size: int,
    contenders: Mapping[str, Callable[[], object]],
    repeats: int,
    **where: str,
) -> list[Row]:
    """Time each contender. They take turns, so that a busy spell does not fall on one alone."""
    found, spent = [], dict.fromkeys(contenders, 0.0)
    for run in range(repeats):
        for method, work in contenders.items():
            if spent[method] < _PATIENCE:
                start = perf_counter()
                work()
                seconds = perf_counter() - start
                spent[method] += seconds
                found += record(benchmark, size, method, {"seconds": seconds}, run, **where)
    return found


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most that ``work`` holds at once, in Python objects and NumPy arrays of its own.

    >>> round(peak_megabytes(lambda: bytes(5_000_000)))
    5
    """
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def whole_process(arguments: Sequence[str | Path]) -> dict[str, float]:
    """The seconds and peak resident megabytes of a new Python process, read every 5 ms.

    Elapsed time overstates the wait on a busy machine, and processor time overstates it when
    several cores work, so ``seconds`` is the lesser of the two.
    """
    command, peak, busy = [sys.executable, *map(str, arguments)], 0, 0.0
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        start = perf_counter()
        with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as process:
            while process.poll() is None:
                sleep(0.005)
                with suppress(psutil.Error):  # It has just ended.
                    peak = max(peak, process.memory_info().rss)
                    busy = sum(process.cpu_times()[:4])
        elapsed = perf_counter() - start
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"the measured process failed:\n{errors.read()}")
    return {"seconds": min(elapsed, busy), "megabytes": peak / 1e6}


@cache
def hardware() -> str:
    """The processor, the cores that we may use, the memory and the operating system."""
    processor, memory = platform.machine(), psutil.virtual_memory().total / 1e9
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        processor = next(x for x in lines if x.startswith("model name")).partition(": ")[2]
    return f"{processor}, {joblib.cpu_count()} cores, {memory:.0f} GB, {platform.system()}"
