"""Running the calls of an experiment, and keeping each one's result as it finishes.

``CLTC_CHECKPOINTS`` names the folder for finished calls; ``cltc`` sets it for a chapter's kernel.
"""

import os
import uuid
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import joblib
from threadpoolctl import threadpool_limits

from cltc_lib import memo
from cltc_lib.files import replacing
from cltc_lib.running.fingerprint import fingerprint
from cltc_lib.running.identity import identity
from cltc_lib.running.workers import Parcel, in_process, unpacked, workers


def run_all(calls: Sequence[partial], together: int = 1) -> list[Any]:
    """The result of each call, in order. A call that *returns* an exception is not kept.

    Give large inputs, such as a benchmark, as positional arguments: each is then digested and sent
    to a worker once. A worker takes ``together`` consecutive calls at a time, so that they can
    share work through :mod:`cltc_lib.memo`.
    """
    inputs = {id(value): value for call in calls for value in call.args}
    paths = _checkpoints(calls, inputs)
    done = {i: joblib.load(path) for i, path in enumerate(paths) if path and path.exists()}
    todo, experiment = [i for i in range(len(calls)) if i not in done], uuid.uuid4().hex
    try:
        if in_process():
            with threadpool_limits(1), memo.sharing(experiment):
                for i in todo:
                    done[i] = _keep(calls[i](), paths[i])
        elif todo:
            parcels = {key: Parcel(value) for key, value in inputs.items()}
            jobs = (
                joblib.delayed(_on_worker)(
                    i, experiment, call.func, [parcels[id(x)] for x in call.args], call.keywords
                )
                for i, call in zip(todo, map(calls.__getitem__, todo), strict=True)
            )
            with workers():
                parallel = joblib.Parallel(return_as="generator_unordered", batch_size=together)
                for i, result in parallel(jobs):
                    done[i] = _keep(result, paths[i])
    finally:
        memo.forget()
    return [done[i] for i in range(len(calls))]


def _on_worker(
    i: int, experiment: str, function: Callable, parcels: list[Parcel], keywords: dict[str, Any]
) -> tuple[int, Any]:
    # One BLAS thread: workers do not compete, and sums round alike wherever a call runs.
    with threadpool_limits(1), memo.sharing(experiment):
        return i, function(*map(unpacked, parcels), **keywords)


def _checkpoints(calls: Sequence[partial], inputs: dict[int, Any]) -> list[Path | None]:
    """Where each call's result is kept. A call that holds a reader's own code has no place."""
    if not (folder := os.environ.get("CLTC_CHECKPOINTS")):
        return [None] * len(calls)
    known = {key: identity(value) for key, value in inputs.items()}

    def place(call: partial) -> Path | None:
        parts = [identity((call.func, call.keywords)), *(known[id(x)] for x in call.args)]
        files = {name: x for name, x in call.keywords.items() if isinstance(x, str)}
        return Path(folder, fingerprint(repr(parts), files)) if all(parts) else None

    return list(map(place, calls))


def _keep(result: Any, path: Path | None) -> Any:
    if path and not isinstance(result, Exception):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            joblib.dump(result, scratch)
    return result
