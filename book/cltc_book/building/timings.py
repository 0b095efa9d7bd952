"""How long the book and its tests take, with the data cached.

``python -m cltc_book.building.timings [STEP]...`` times the named steps, by default all, and
writes their rows to ``book/timings.csv``, which the page on installing shows as it is. It needs a
checkout and an idle machine.
"""

import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import psutil

from cltc_book.building import sources


class _Step(NamedTuple):
    what: str
    target_seconds: int
    command: str  # as it follows `python -m`


_STEPS = {
    "book": _Step("Build the book from nothing", 300, "cltc_lib build --out {out}"),
    "prose": _Step(
        "Rebuild after an edit to one chapter's prose", 30, "cltc_lib build --out {out}"
    ),
    "chapter": _Step(
        "Re-run chapter 6 on one language",
        20,
        "cltc_lib run 06_clnb -p languages es --out {out}/one",
    ),
    "tests": _Step("Run the tests", 120, "pytest -q -n auto"),
    "full": _Step(
        "Build the full run", 3600, "cltc_lib build --scale paper --strict --out {out}/full"
    ),
}


def measure(command: list[str], variables: dict[str, str]) -> tuple[float, float]:
    """The seconds that a command takes, and the most megabytes that its processes hold together."""
    start = time.monotonic()
    peak = 0
    process = psutil.Popen(command, cwd=sources.ROOT, env=os.environ | variables)
    while process.poll() is None:
        with suppress(psutil.Error):  # One of them has just ended.
            family = [process, *process.children(recursive=True)]
            held = [each.memory_full_info() for each in family]
            # Linux can divide shared pages among the processes; elsewhere each counts them all.
            peak = max(peak, sum(getattr(each, "pss", each.rss) for each in held))
        time.sleep(0.5)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return time.monotonic() - start, peak / 1e6


def _main(steps: list[str], scratch: Path) -> None:
    path = sources.TIMINGS
    rows = pd.read_csv(path, index_col="Step").to_dict("index") if path.exists() else {}
    for folder in ("book", "notebooks"):
        shutil.copytree(sources.ROOT / folder, scratch / folder)
    shutil.copy(sources.ROOT / "_config.yml", scratch)
    for step in steps:
        what, target, line = _STEPS[step]
        if step == "prose":
            with (scratch / "notebooks" / "06_clnb.py").open("a", encoding="utf-8") as chapter:
                chapter.write("\n# %% [markdown]\n# One more sentence.\n")
        words = [word.format(out=scratch / "out") for word in line.split()]
        variables = {} if step == "tests" else {"CLTC_SOURCES": str(scratch)}
        seconds, megabytes = measure([sys.executable, "-m", *words], variables)
        rows[what] = {
            "Seconds": round(seconds),
            "Peak MB": round(megabytes),
            "Target seconds": target,
        }
        pd.DataFrame.from_dict(rows, "index").to_csv(path, index_label="Step")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        _main(sys.argv[1:] or list(_STEPS), Path(temporary))
