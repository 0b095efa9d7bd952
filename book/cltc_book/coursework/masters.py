"""The assignments, read from their single source.

A master is a py:percent notebook whose cell tags say what students see and what marking runs.
The teaching page lists the tags.
"""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode

from cltc_book.building.sources import ROOT
from cltc_book.coursework.blanking import public_functions
from cltc_lib.errors import InputError

HEADING = re.compile(r"# Check \((\d+) points?\): (.+)\n# Hint: (.+)\n")


@dataclass(frozen=True)
class Check:
    """A check cell, and the code on fresh inputs that must pass with it."""

    points: int
    title: str
    hint: str
    source: str
    fresh: list[str]
    tags: set[str]


@dataclass(frozen=True)
class Assignment:
    """A master. No check may reach a ``barred`` package; ``data`` is made by :meth:`with_data`."""

    name: str
    cells: list[NotebookNode]
    barred: list[str]
    data: dict[str, Any] | None = None

    def code(self, tag: str) -> list[str]:
        """The code cells with this tag."""
        return [c.source for c in self.cells if c.cell_type == "code" and tag in tags(c)]

    @property
    def setup(self) -> list[str]:
        """The code that runs before each check."""
        others = {"solution", "check", "fresh", "data", "explore"}
        return [c.source for c in self.cells if c.cell_type == "code" and not tags(c) & others]

    @property
    def functions(self) -> list[str]:
        """The names of the functions that the student writes."""
        return [f.name for source in self.code("solution") for f in public_functions(source)]

    @property
    def checks(self) -> list[Check]:
        """The checks, in order."""
        checks: list[Check] = []
        for cell in (cell for cell in self.cells if cell.cell_type == "code"):
            if "check" in tags(cell):
                if not (heading := HEADING.match(cell.source)):
                    raise InputError(
                        f"{self.name}.py: check {len(checks) + 1} must open with the lines "
                        "'# Check (N points): title' and '# Hint: text'"
                    )
                points, title, hint = heading.groups()
                checks.append(Check(int(points), title, hint, cell.source, [], tags(cell)))
            elif "fresh" in tags(cell):
                if not checks:
                    raise InputError(f"{self.name}.py: a cell tagged fresh must follow a check")
                checks[-1].fresh.append(cell.source)
        return checks

    def with_data(self, language: str = "") -> "Assignment":
        """With the values that its ``data`` cell makes for this language, if it has that cell."""
        source = "\n".join(self.code("data"))
        return replace(self, data=_prepare(source, language)) if source else self

    def first_edition(self) -> "Assignment":
        """Without the parts that were added after the first hand-outs."""
        return replace(self, cells=[cell for cell in self.cells if "added" not in tags(cell)])


def assignments(private: Path | None = None) -> list[Assignment]:
    """The course's assignments, with a teacher's own from the folder ``private``.

    A file there that has no solution cell adds private checks to the assignment of its name.
    """
    known = {p.stem: _read(p) for p in sorted((ROOT / "notebooks" / "assignments").glob("*.py"))}
    own = sorted(private.glob("*.py")) if private else []
    if private and not own:
        raise InputError(f"{private}: expected a folder with .py files of checks or assignments")
    for path in own:
        found = _read(path)
        if not found.functions:
            if found.name not in known:
                raise InputError(
                    f"{path}: has no cell tagged solution, so it can only add checks; "
                    f"name it after one of {', '.join(known)}"
                )
            for cell in found.cells:
                cell.metadata.tags = [*tags(cell), "private"]
            found = replace(known[found.name], cells=known[found.name].cells + found.cells)
        known[found.name] = found
    return list(known.values())


def tags(cell: NotebookNode) -> set[str]:
    """The tags of a cell."""
    return set(cell.metadata.get("tags", ()))


def _read(path: Path) -> Assignment:
    try:
        notebook = jupytext.reads(path.read_text(encoding="utf-8-sig"), fmt="py:percent")
        found = Assignment(path.stem, notebook.cells, notebook.metadata.get("barred", ["cltc_lib"]))
        for source in filter(None, map("\n".join, map(found.code, ("solution", "check", "fresh")))):
            compile(source, path.name, "exec")
    except (SyntaxError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: this is not Python in UTF-8: {error}") from None
    if not found.checks:
        raise InputError(f'{path}: has no cell that opens with # %% tags=["check"]')
    return found


@cache
def _prepare(source: str, language: str) -> dict[str, Any]:
    names: dict[str, Any] = {"language": language, "withheld": {}}
    exec(source, names)
    return json.loads(json.dumps({key: names[key] for key in ("language", "given", "withheld")}))
