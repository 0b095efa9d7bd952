"""Running the calls of an experiment, and keeping each one's result as it finishes."""

import uuid
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import joblib
from threadpoolctl import threadpool_limits

from cltc_lib import memo
from cltc_lib.running import checkpoints
from cltc_lib.running.workers import Parcel, in_process, unpacked, workers


def run_all(calls: Sequence[partial], together: int = 1) -> list[Any]:
    """The result of each call, in order. A call that *returns* an exception is not kept.

    Give large inputs, such as a benchmark, as positional arguments: each is then digested and sent
    to a worker once. A worker takes ``together`` consecutive calls at a time, so that they can
    share work through :mod:`cltc_lib.memo`.
    """
    paths = checkpoints.paths(calls)
    results = [checkpoints.read(path) for path in paths]
    todo = {i: call for i, call in enumerate(calls) if results[i] is checkpoints.ABSENT}
    if not todo:
        return results
    experiment = uuid.uuid4().hex
    finishing = _here(todo, experiment) if in_process() else _elsewhere(todo, experiment, together)
    with closing(finishing):
        for i, result in finishing:
            checkpoints.write(paths[i], result)
            results[i] = result
    return results


def _here(calls: Mapping[int, partial], experiment: str) -> Generator[tuple[int, Any], None, None]:
    """The number and the result of each call, run in this process."""
    try:
        # One BLAS thread, as on a worker, so that sums round alike wherever a call runs.
        with threadpool_limits(1), memo.sharing(experiment):
            for i, call in calls.items():
                yield i, call()
    finally:
        memo.forget()


def _elsewhere(
    calls: Mapping[int, partial], experiment: str, together: int
) -> Generator[tuple[int, Any], None, None]:
    """The number and the result of each call, in the order in which the workers finish them."""
    inputs = {id(value): value for call in calls.values() for value in call.args}
    parcels = {key: Parcel(value) for key, value in inputs.items()}
    jobs = []
    for i, call in calls.items():
        packed = [parcels[id(value)] for value in call.args]
        jobs.append(joblib.delayed(_on_worker)(i, experiment, call.func, packed, call.keywords))
    with workers():
        yield from joblib.Parallel(return_as="generator_unordered", batch_size=together)(jobs)


def _on_worker(
    i: int, experiment: str, function: Callable, parcels: list[Parcel], keywords: dict[str, Any]
) -> tuple[int, Any]:
    # One BLAS thread, so that workers do not compete for cores.
    with threadpool_limits(1), memo.sharing(experiment):
        return i, function(*map(unpacked, parcels), **keywords)
