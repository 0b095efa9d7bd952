"""Where calls run, and how large inputs reach them.

``CLTC_JOBS`` is the number of local workers and ``CLTC_SCHEDULER`` a Dask address. With neither,
calls run in this process.
"""

import os
import pickle
import signal
import uuid
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import cloudpickle
import joblib
import numpy as np

from cltc_lib.errors import InputError


def in_process() -> bool:
    """Whether calls run here, and not on workers."""
    return not os.environ.get("CLTC_SCHEDULER") and _jobs() == 1


@contextmanager
def workers() -> Iterator[None]:
    """Send joblib's work to the Dask scheduler, or else to local cores."""
    scheduler = os.environ.get("CLTC_SCHEDULER")
    if not scheduler:
        # An interrupt reaches the idle workers too, which would each print a traceback.
        quiet = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
        with joblib.parallel_config("loky", n_jobs=_jobs(), **quiet), warnings.catch_warnings():
            # joblib takes a worker's cached corpora for a leak and replaces it. No work is lost.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            yield
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=10)
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install ".[dask]" in the checkout') from None
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client, joblib.parallel_config("dask", n_jobs=-1):
        yield


class Parcel:
    """An input of many calls, packed once and unpacked once on each worker.

    Its bytes are an array, because local workers share a large array through one file.
    """

    def __init__(self, value: Any) -> None:
        self.name = uuid.uuid4().hex
        self.data = np.frombuffer(cloudpickle.dumps(value), np.uint8)

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parcel) and other.name == self.name


@lru_cache(maxsize=2)
def unpacked(parcel: Parcel) -> Any:
    """What the parcel holds: the same object for every call on this worker."""
    return pickle.loads(parcel.data.tobytes())


def _jobs() -> int:
    return int(os.environ.get("CLTC_JOBS") or 1)
