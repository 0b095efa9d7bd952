"""Where the book's sources are: in ``CLTC_SOURCES``, an installed wheel, or the checkout."""

import os
from pathlib import Path

from cltc_lib.errors import InputError

_PACKAGE = Path(__file__).resolve().parents[1]
_OWN = _PACKAGE / "_sources" if (_PACKAGE / "_sources").is_dir() else _PACKAGE.parents[1]
ROOT = Path(os.environ.get("CLTC_SOURCES") or _OWN).resolve()
STORED = ROOT / "book" / "results"
TUNING = ROOT / "book" / "tuning.csv"
"""The last pass of the search for Adaptive's constants, which chapter 10 shows."""
TIMINGS = ROOT / "book" / "timings.csv"
"""How long the builds and the tests take. Replacing the stored run leaves it alone."""
SUMMARY_PAGES = ("replication", "index")
"""Notebooks that read the chapters' results, and so run last."""
TIMED = ("speed",)
"""Notebooks whose results are timings."""
TUNED = ("10_adaptive",)
"""Notebooks that show the search."""


def notebooks() -> list[str]:
    """The names of the notebooks, in the order in which they run."""
    names = [path.stem for path in (ROOT / "notebooks").glob("*.py")]
    return sorted(names, key=lambda name: (name in SUMMARY_PAGES, name))


def notebook_path(name: str) -> Path:
    """The source of a notebook."""
    if name not in notebooks():
        raise InputError(f"there is no chapter {name!r}; choose from {', '.join(notebooks())}")
    return ROOT / "notebooks" / f"{name}.py"
