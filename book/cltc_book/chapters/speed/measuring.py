"""The time and memory of a process, and the rows that benchmarks return."""

import os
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
import pandas as pd
import psutil

from cltc_lib.evaluation.results import Row, rows

_READ_EVERY = 0.005  # Seconds.
_LONG_ENOUGH = 1.0  # Seconds. Chance matters little to a longer timing, so it is not repeated.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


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
    benchmark: str, size: int, contenders: Mapping[str, Callable], repeats: int
) -> pd.DataFrame:
    """Time each contender. They take turns, so that a busy spell does not fall on one alone."""
    found = []
    spent = dict.fromkeys(contenders, 0.0)
    for run in range(repeats):
        for method, work in contenders.items():
            if spent[method] < _LONG_ENOUGH:
                start = perf_counter()
                work()
                seconds = perf_counter() - start
                spent[method] += seconds
                found += record(benchmark, size, method, {"seconds": seconds}, run)
    return pd.DataFrame(found)


def peaks(benchmark: str, size: int, contenders: Mapping[str, Callable]) -> pd.DataFrame:
    """The most megabytes that each contender holds at once, in objects and arrays of its own.

    Tracing slows the work, so these runs are not timed.
    """
    found = []
    for method, work in contenders.items():
        tracemalloc.start()
        try:
            work()
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        found += record(benchmark, size, method, {"megabytes": peak / 1e6})
    return pd.DataFrame(found)


def least(runs: pd.DataFrame, metric: str = "seconds") -> pd.Series:
    """Each method's least value at the largest size. Other work on a machine only adds time."""
    largest = runs[(runs["size"] == runs["size"].max()) & (runs["metric"] == metric)]
    return largest.groupby("method", sort=False)["value"].min()


def whole_process(arguments: Sequence[str | Path], one_thread: bool = False) -> dict[str, float]:
    """The seconds and peak resident megabytes of a new Python process and all that it starts.

    On Windows a virtual environment's Python is only a launcher, whose child does the work.

    Elapsed time overstates the wait on a busy machine, and processor time overstates it when
    several cores work, so ``seconds`` is the lesser of the two. With ``one_thread`` for linear
    algebra, that is the processor time.
    """
    command = [sys.executable, *map(str, arguments)]
    variables = os.environ | (_ONE_THREAD if one_thread else {})
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        start = perf_counter()
        with psutil.Popen(
            command, stdout=subprocess.DEVNULL, stderr=errors, env=variables
        ) as process:
            busy, peak = _watch(process)
        elapsed = perf_counter() - start
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"the measured process failed:\n{errors.read()}")
    return {"seconds": min(elapsed, busy), "megabytes": peak / 1e6}


def _watch(process: psutil.Popen) -> tuple[float, int]:
    """Wait for a process. Returns its family's processor seconds, and their most bytes at once."""
    start = perf_counter()
    family = [process]
    next_search = 0.05
    busy, peak = 0.0, 0
    while process.poll() is None:
        sleep(_READ_EVERY)
        age = perf_counter() - start
        if age > next_search:
            # Finding the children reads the machine's whole list of processes, which would slow
            # what is measured. So look often at first, when a launcher acts, then once a second.
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
            next_search = min(2 * age, age + 1)
        seconds, held = _usage(family)
        busy = max(busy, seconds)  # On Windows, a child that has ended takes its time with it.
        peak = max(peak, held)
    return busy, peak


def _usage(family: Sequence[psutil.Process]) -> tuple[float, int]:
    """The processor seconds that these processes have used, and the bytes that they hold."""
    seconds, held = 0.0, 0
    for member in family:
        with suppress(psutil.Error):  # It has just ended.
            times = member.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
            held += member.memory_info().rss
    return seconds, held


@cache
def hardware() -> str:
    """The processor, the cores that we may use, the memory and the operating system."""
    processor = platform.machine()
    with suppress(OSError):  # Only Linux has this file, which gives the processor's full name.
        for line in Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines():
            if line.startswith("model name"):
                processor = line.partition(": ")[2]
                break
    memory = psutil.virtual_memory().total / 1e9
    return f"{processor}, {joblib.cpu_count()} cores, {memory:.0f} GB, {platform.system()}"
