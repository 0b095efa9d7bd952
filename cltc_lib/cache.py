"""The data cache: what is fetched, and what is slow to compute from it.

An entry is one file, whole or absent, with its digest beside it.
"""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from cltc_lib import text
from cltc_lib.files import replacing, sha256

_DERIVED = "derived"


def folder() -> Path:
    """Where the cache is: ``CLTC_DATA``, or else the user's cache folder."""
    return Path(os.environ.get("CLTC_DATA") or user_cache_path("cltc")).expanduser().absolute()


def recorded(name: str) -> str | None:
    """The digest that an entry had when it was made; None if it is not in the cache."""
    path, record = folder() / name, folder() / f"{name}.sha256"
    return record.read_text("latin-1") if path.exists() and record.exists() else None


def digests() -> dict[str, str]:
    """The SHA-256 digest of each fetched entry, by name."""
    found = {}
    for record in sorted(folder().rglob("*.sha256")):
        name = record.relative_to(folder()).with_suffix("").as_posix()
        digest = recorded(name)
        if digest and not name.startswith(_DERIVED):
            found[name] = digest
    return found


def entry(name: str, make: Callable[[Path], object]) -> Path:
    """The entry's file, which ``make(path)`` writes first if it is absent or damaged.

    Of several processes that want the same entry, one makes it while the others wait. An entry
    is known by its name alone, so a change to what it holds needs a new name.
    """
    path = folder() / name
    if _is_sound(name):
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not _is_sound(name):
            with replacing(f"{path}.sha256") as record, replacing(path) as scratch:
                make(scratch)
                record.write_text(sha256(scratch), "ascii")
    return path


def remembered(name: str, compute: Callable[[], Any]) -> Any:
    """The result of ``compute()``, kept as a JSON entry."""

    def write(path: Path) -> None:
        path.write_text(json.dumps(compute(), ensure_ascii=False), "utf-8")

    return json.loads(entry(name, write).read_bytes())


def derived(name: str, *inputs: object) -> str:
    """The name of a computed entry. It changes with the inputs, whose ``repr`` is hashed."""
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    return f"{_DERIVED}/{digest[:16]}-{name}"


@cache
def tokeniser_digest() -> str:
    """An input of every entry that holds normalised words."""
    sources = sorted(Path(text.__file__).parent.glob("*.py"))
    return "".join(sha256(source) for source in sources)


def _is_sound(name: str) -> bool:
    digest = recorded(name)
    return digest is not None and digest == sha256(folder() / name)
