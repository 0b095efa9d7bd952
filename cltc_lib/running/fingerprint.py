"""Fingerprints of a computation: they change when its code, its settings or its files do."""

import glob
import hashlib
import os
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cltc_lib.files import sha256
from cltc_lib.plugins import plugins

_NUMERICAL_PACKAGES = ("numpy", "scipy", "scikit-learn", "gensim", "pandas")
_ENGLISH_MODEL = "CLTC_ENGLISH_MODEL"  # the one environment variable that changes scores


@cache
def packages() -> dict[str, Path]:
    """The folder of each package whose code is fingerprinted: the library and its plugins."""
    names = ["cltc_lib", *(plugin.module.partition(".")[0] for plugin in plugins())]
    specs = [find_spec(name) for name in names]
    return {spec.name: Path(str(spec.origin)).resolve().parent for spec in specs if spec}


@cache
def code_digest(package: Path, without: tuple[str, ...] = ()) -> str:
    """A digest of every file in a package, but for those in the folders ``without``."""
    # A wheel keeps the book's pages in `_sources`, and editors leave hidden files.
    skipped = {"__pycache__", "_sources", *without}
    files = []
    for path in sorted(package.rglob("*")):
        parts = path.relative_to(package).parts
        if path.is_file() and skipped.isdisjoint(parts) and not any(x[0] == "." for x in parts):
            files.append((parts, sha256(path)))
    return hashlib.sha256(repr(files).encode()).hexdigest()


def fingerprint(work: Any, settings: Mapping[str, Any]) -> str:
    """A digest of the ``repr`` of some work, of its settings, and of the libraries' versions.

    A setting that names files counts with their sizes and times. The choice of the English model
    is a setting of every computation.
    """
    english_model = os.environ.get(_ENGLISH_MODEL, "")
    strings = [value for _, value in sorted(settings.items()) if isinstance(value, str)]
    strings += [name.strip() for name in english_model.split(",")]
    parts = [
        work,
        sorted(settings.items()),
        english_model,
        [_file_states(string) for string in strings],
        _versions(),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def _versions() -> list[str]:
    return [version(name) for name in _NUMERICAL_PACKAGES]


def _file_states(setting: str) -> list[tuple[str, int, int]]:
    """Name, size and time of the files behind a path, or behind a pattern with ``{language}``."""
    pattern = glob.escape(setting).replace("{language}", "*")
    found = [Path(name) for name in glob.glob(pattern)]  # noqa: PTH207 (it may be absolute)
    states = []
    for path in found:
        # Two levels are enough to notice a change, without a walk through a whole home folder.
        for file in (path, *path.glob("*"), *path.glob("*/*")):
            if file.exists():
                status = file.stat()
                states.append((str(file), status.st_size, status.st_mtime_ns))
    return sorted(states)
