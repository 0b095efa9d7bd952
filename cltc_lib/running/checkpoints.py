"""The results of finished calls, kept in the folder ``CLTC_CHECKPOINTS`` if that is set.

A result is filed under a digest of the call's code and data, so it never needs to be invalidated.
"""

import gzip
import os
import pickle
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cltc_lib.files import replacing
from cltc_lib.running.fingerprint import fingerprint
from cltc_lib.running.identity import identity

ABSENT = object()
"""What :func:`read` returns where there is no sound result."""


def paths(calls: Sequence[partial]) -> list[Path | None]:
    """Where each call's result is kept. A call that holds a user's own code has no place."""
    folder = os.environ.get("CLTC_CHECKPOINTS")
    if not folder:
        return [None for _ in calls]
    # Many calls share one large input, which is digested only once.
    inputs = {id(value): value for call in calls for value in call.args}
    digests = {key: identity(value) for key, value in inputs.items()}

    def path(call: partial) -> Path | None:
        parts = [identity((call.func, call.keywords))]
        parts += [digests[id(value)] for value in call.args]
        if None in parts:
            return None
        # Any string may name a file, whose edits must count too.
        strings = {name: value for name, value in call.keywords.items() if isinstance(value, str)}
        return Path(folder, fingerprint(parts, strings))

    return [path(call) for call in calls]


def read(path: Path | None) -> Any:
    """The result that is kept at ``path``; ``ABSENT`` if there is none, or it is damaged."""
    if path is None:
        return ABSENT
    try:
        return pickle.loads(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, zlib.error):
        return ABSENT


def write(path: Path | None, result: Any) -> None:
    """Keep a result, unless it has no place or is an exception."""
    if path is None or isinstance(result, Exception):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        # gzip serves only for its checksum, by which damage is noticed.
        scratch.write_bytes(gzip.compress(pickle.dumps(result), compresslevel=0))
