"""Sharing work between the runs of experiments, such as a source model that all of them need.

Outside an experiment nothing is remembered, so a method holds on to no user's data.
"""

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
    experiments too, which is safe only if the function runs none of a user's code.
    """

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @lru_cache(size)
        def remembering(scope: str, /, *args: Any, **kwargs: Any) -> Result:
            # The scope is only a part of the key: it keeps one experiment's results from the next.
            return function(*args, **kwargs)

        if not lasting:
            _caches.append(remembering)

        @wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Result:
            if not in_experiment():
                return function(*args, **kwargs)
            scope = "every experiment" if lasting else _experiment.get()
            return remembering(scope, *args, **kwargs)

        return wrapper

    return decorate


def in_experiment() -> bool:
    """Whether the caller runs within :func:`sharing`."""
    return bool(_experiment.get())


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
