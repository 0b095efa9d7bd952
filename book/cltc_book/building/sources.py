"""Where the book's sources are: in ``CLTC_SOURCES``, an installed wheel, or the checkout."""

import os
import re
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


def find(given: str) -> Path:
    """The source of the chapter of this name, or else a reader's own notebook at this path."""
    path = Path(given).expanduser()
    if path.suffix not in (".py", ".ipynb"):
        return notebook_path(given)
    if not path.is_file():
        raise InputError(
            f"there is no file {given}; give the path of your .py or .ipynb file, "
            "or a chapter's name, such as 03_ridgereg"
        )
    return path


def chapter_of(notebook: Path) -> str:
    """The name under which a notebook records its rows. A copy has its chapter's."""
    text = notebook.read_text(encoding="utf-8", errors="replace")
    found = re.search(r"""= Chapter\(\\?["']([\w-]+)""", text)  # JSON escapes the quotation mark.
    return found[1] if found else notebook.stem


def scale_of(notebook: Path) -> str:
    """The scale at which ``cltc run`` made this notebook; for any other, the default."""
    is_full = re.search(rb'"cltc_scale":\s*"paper"', notebook.read_bytes())
    return "paper" if is_full else "quick"
