"""Sharing work between the runs of experiments, such as a source model that all of them need.

Outside an experiment nothing is remembered, so a method holds on to no user's data.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_experiment: ContextVar[str] = ContextVar("experiment", default="")
_caches: list[Any] = []


def shared(
    size: int, lasting: bool = False
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """During an experiment, remember the function's last ``size`` results.

    Its arguments must be hashable, and no caller may alter a result. A corpus, a dictionary or
    vectors count as the same only if they are the same object. ``lasting`` results serve later
    experiments too, which is safe only if the function runs none of a reader's code.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        remembering = lru_cache(size)(lambda _, *args, **kwargs: function(*args, **kwargs))
        _caches.extend([] if lasting else [remembering])

        @wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Result:
            if not (name := _experiment.get()):
                return function(*args, **kwargs)
            return remembering(lasting or name, *args, **kwargs)

        return wrapper

    return decorate


def on_disk(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """In an experiment of the book, the function with its results kept for all chapters.

    They are filed under the contents of the arguments, in the folder ``CLTC_CHECKPOINTS``.
    """
    if not (_experiment.get() and (folder := os.environ.get("CLTC_CHECKPOINTS"))):
        return function
    from joblib import Memory

    return Memory(folder, verbose=0).cache(function)


@contextmanager
def sharing(experiment: str) -> Iterator[None]:
    """Within this block, :func:`shared` functions reuse what they made for this experiment."""
    token = _experiment.set(experiment)
    try:
        yield
    finally:
        _experiment.reset(token)


def forget() -> None:
    """Free all that was remembered for one experiment alone."""
    for cache in _caches:
        cache.cache_clear()
