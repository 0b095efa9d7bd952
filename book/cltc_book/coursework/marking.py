"""Marking a notebook with the master's checks. This runs the student's code, with no sandbox."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from cltc_book.coursework.handouts import preamble
from cltc_book.coursework.masters import HEADING, Assignment, Check, tags
from cltc_lib.errors import InputError

_ONE_AT_A_TIME = threading.Lock()
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_ONE_CORE = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "CLTC_JOBS")


@dataclass(frozen=True)
class Mark:
    """Each check with what went wrong ("" if it passed), and errors in the student's own cells.

    ``score`` is the hand-in's figure for the leaderboard, in ``language``. A file that could not
    be marked has no assignment, and the reason as its note.
    """

    assignment: str
    outcomes: list[tuple[Check, str]]
    notes: list[str]
    score: float | None = None
    language: str = ""

    @property
    def points(self) -> int:
        """The points earned."""
        return sum(check.points for check, fault in self.outcomes if not fault)

    @property
    def out_of(self) -> int:
        """The points on offer."""
        return sum(check.points for check, _ in self.outcomes)

    @property
    def passed(self) -> bool:
        """Whether it was marked, and every check passed."""
        return bool(self.outcomes) and self.points == self.out_of

    def report(self) -> str:
        """The mark as a student reads it."""
        lines = [f"note  {note}" for note in self.notes]
        for check, fault in self.outcomes:
            earned = 0 if fault else check.points
            lines.append(f"{'FAIL' if fault else 'pass'}  {earned}/{check.points}  {check.title}")
            if fault:
                lines += [f"           {fault}", f"           Hint: {check.hint}"]
        if self.score is not None:
            lines.append(f"Leaderboard score ({self.language}): {self.score:.4f}")
        if self.outcomes:
            lines.append(f"{self.assignment}: {self.points}/{self.out_of} points")
        return "\n".join(lines)

    def feedback(self) -> str:
        """The failures on one line, for a grade sheet."""
        failures = [f"{c.title}: {fault}. Hint: {c.hint}" for c, fault in self.outcomes if fault]
        return " | ".join([*self.notes, *failures])


def mark(
    path: Path,
    known: Sequence[Assignment],
    time_limit: float = 120,
    seed: int = 0,
    language: str = "",
) -> Mark:
    """Run the notebook's code, then its assignment's checks, within ``time_limit`` s in all.

    ``seed`` draws the fresh inputs. ``language`` is by default the one that was handed out.
    """
    with _ONE_AT_A_TIME:  # Warning filters and the data's cache are shared between threads.
        notebook = _read(path)
        assignment, notes = _identify(notebook, known, path)
        if assignment.data is None:
            handed_out = str(notebook.metadata.get("cltc_language", ""))
            assignment = assignment.with_data(language or handed_out)
    cells = [
        (f"cell {number} ({_opening(cell.source)})", _as_python(cell.source))
        for number, cell in enumerate(notebook.cells, 1)
        if cell.cell_type == "code" and cell.source.strip() and not _is_given(cell, assignment)
    ]
    results = _run(assignment, cells, time_limit, seed)
    faults = [_one_line(result["fault"]) for result in results]
    first: dict[str, str] = {}
    for (label, _), fault in zip(cells, faults, strict=False):
        first.setdefault(fault, label)
    notes += [f"{label}: {fault}" for fault, label in first.items() if fault]
    data = assignment.data or {}
    if data.get("withheld"):
        named = [label for label, source in cells if "cltc_lib" in source]
        notes += [f"{label}: names cltc_lib, which can fetch the test labels" for label in named]
    outcomes = list(zip(assignment.checks, faults[len(cells) :], strict=True))
    score = next((r["score"] for r in results if r.get("score") is not None), None)
    return Mark(assignment.name, outcomes, notes, score, data.get("language", ""))


def _read(path: Path) -> NotebookNode:
    content = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):  # Missing cell ids are no concern of ours.
            notebook = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)
        for cell in notebook.cells:
            _ = cell.cell_type, tags(cell), cell.source.strip()
    except Exception as error:  # nbformat raises whatever a malformed file leads it into.
        raise InputError(
            f"{path}: this is not a Jupyter notebook; save it from Jupyter as .ipynb"
        ) from error
    return notebook


def _identify(
    notebook: NotebookNode, known: Sequence[Assignment], path: Path
) -> tuple[Assignment, list[str]]:
    """The assignment named in the metadata or, if an editor dropped that, the one it answers."""
    code = "\n".join(cell.source for cell in notebook.cells)
    name = notebook.metadata.get("cltc_assignment")
    found = [a for a in known if a.name == name]
    if not found and not (name and "cltc_edition" in notebook.metadata):
        most = max(_answered(code, a) for a in known)
        found = [a for a in known if most and _answered(code, a) == most]
    if len(found) != 1:
        raise InputError(
            f"{path}: cannot tell which assignment this is; start from a notebook written by "
            "'cltc exercises export', and mark a private assignment with --private"
        )
    whole, first = found[0], found[0].first_edition()
    added = set(whole.functions) - set(first.functions)
    if added and "cltc_edition" not in notebook.metadata and not any(f in code for f in added):
        return first, ["this hand-out is of the first edition, which has no hard part"]
    return whole, []


def _answered(source: str, assignment: Assignment) -> int:
    return sum(f"def {name}(" in source for name in assignment.functions)


def _is_given(cell: NotebookNode, assignment: Assignment) -> bool:
    """Whether the cell is a check or untouched. A copied check keeps its tag, answers or not."""
    if cell.source in [*preamble(assignment), *assignment.code("explore")]:
        return True
    is_check = "check" in tags(cell) or bool(HEADING.match(cell.source))
    return is_check and not _answered(cell.source, assignment)


def _opening(source: str) -> str:
    """A cell's first words: editors do not show its number."""
    line = _one_line(source.strip().splitlines()[0])
    return line if len(line) <= 30 else f"{line[:30]}…"


def _as_python(source: str) -> str:
    with suppress(SyntaxError, RuntimeError):  # The runner reports what is wrong with it.
        return TransformerManager().transform_cell(_WRAPPING_MAGIC.sub("", source))
    return source


def _run(
    assignment: Assignment, cells: list[tuple[str, str]], time_limit: float, seed: int
) -> list[dict[str, Any]]:
    """The outcome of each cell and then of each check, from a process in a folder of its own."""
    checks = [
        ([check.source, *check.fresh], [] if "library" in check.tags else assignment.barred)
        for check in assignment.checks
    ]
    data = assignment.data or {}
    setup = "\n".join(preamble(assignment)[-1:] * bool(data) + assignment.setup)
    job = {"cells": cells, "checks": checks, "setup": setup, "functions": assignment.functions}
    job |= {"seed": seed, "withheld": data.get("withheld"), "deadline": time.time() + time_limit}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if data:
            Path(folder, f"{assignment.name}.json").write_text(json.dumps(data["given"]), "utf-8")
        outcomes = Path(folder, "outcomes.jsonl")
        outcomes.touch()
        process = subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("runner.py"))],
            cwd=folder,
            env={**os.environ, "MPLBACKEND": "agg", **dict.fromkeys(_ONE_CORE, "1")},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            process.communicate(json.dumps(job).encode(), time_limit)
            unreached = f"not reached: Python stopped with status {process.returncode}"
        except subprocess.TimeoutExpired:
            unreached = f"not finished within the time limit of {time_limit:g} s"
        finally:
            _stop(process)
        results = list(map(json.loads, outcomes.read_text(encoding="utf-8").split("\n")[:-1]))
    return results + [{"fault": unreached}] * (len(cells) + len(checks) - len(results))


def _stop(process: subprocess.Popen) -> None:
    """End the process and, where there are process groups, whatever it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _one_line(fault: str) -> str:
    """A message from the student's code, short and with no control characters."""
    printable = "".join(letter if letter.isprintable() else " " for letter in fault)
    return fault and (textwrap.shorten(printable, 300) or "an assertion failed")
