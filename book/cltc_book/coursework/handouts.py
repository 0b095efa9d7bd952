"""The notebooks that students and teachers get, made from the masters."""

import ast
import json
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from cltc_book.coursework.blanking import BLANK, blank, public_functions
from cltc_book.coursework.masters import Assignment, tags
from cltc_lib.errors import DataUnavailable, InputError, InputWarning
from cltc_lib.files import replacing

_INSTRUCTIONS = """\
**How to work.** Use Jupyter or Colab. Replace each `raise NotImplementedError` with your code, \
and keep the functions' names and arguments. A check cell passes if it runs without an error. \
Marking uses its own copy of the checks and the set-up cells, and tries your functions on fresh \
random inputs too: a check earns its points only if both pass. A function that calls {barred} \
earns nothing, unless its task says to. To see your mark out of {points} where cltc is installed, \
save the notebook and run `cltc exercises check {name}.ipynb`."""
_LOAD = """\
import json
import sys
from pathlib import Path

data_file = Path({file!r})  # It came with this notebook.
if "google.colab" in sys.modules and not data_file.exists():
    from google.colab import files

    print("Choose", data_file)
    files.upload()
given = json.loads(data_file.read_text(encoding="utf-8"))"""
_INSTALL = """\
import importlib.util
import sys

if "google.colab" in sys.modules and not importlib.util.find_spec("cltc_lib"):
    from google.colab import files

    print("Choose the cltc wheel (.whl) that your teacher gave you.")
    [wheel] = files.upload()
    %pip install --quiet "{wheel}"
    importlib.invalidate_caches()"""


def preamble(assignment: Assignment) -> list[str]:
    """The cells that bring in what the assignment needs besides NumPy: the library, its data."""
    cells = [_INSTALL] if assignment.code("library") else []
    return cells + [_LOAD.format(file=f"{assignment.name}.json")] * bool(assignment.code("data"))


def notebook(assignment: Assignment, *, solutions: bool = False) -> NotebookNode:
    """The student's hand-out, or with ``solutions`` the teacher's copy."""
    cells = []
    for cell in assignment.cells:
        source, is_code = cell.source, cell.cell_type == "code"
        if tags(cell) & {"fresh", "private", "data"}:
            continue
        if "solution" in tags(cell) and not solutions:
            if not is_code:
                continue
            source = _task(source)
        new = v4.new_code_cell if is_code else v4.new_markdown_cell
        cells.append(new(source, metadata={"tags": sorted(tags(cell))}))
    note = _INSTRUCTIONS.format(
        points=sum(check.points for check in assignment.checks),
        name=assignment.name,
        barred=" or ".join(f"`{name}`" for name in assignment.barred) or "someone else's answer",
    )
    if solutions:
        note = f"**Teacher's copy, with solutions.**\n\n{note}"
    cells[1:1] = [v4.new_markdown_cell(note), *map(v4.new_code_cell, preamble(assignment))]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "cltc_assignment": assignment.name, "cltc_edition": 2}
    if assignment.data:
        metadata["cltc_language"] = assignment.data["language"]
    return v4.new_notebook(cells=cells, metadata=metadata)


def files(assignment: Assignment, *, solutions: bool = False) -> dict[str, bytes]:
    """The notebook and, if it has one, its data file."""
    if solutions and all(source.endswith(BLANK) for source in assignment.code("solution")):
        raise InputError(
            "the installed package holds no solutions; run this from a clone of the project, "
            "or set CLTC_SOURCES to one"
        )
    texts = {"ipynb": nbformat.writes(notebook(assignment, solutions=solutions))}
    if assignment.data:
        texts["json"] = json.dumps(assignment.data["given"], ensure_ascii=False)
    return {f"{assignment.name}.{kind}": f"{text}\n".encode() for kind, text in texts.items()}


def export(
    folder: Path,
    chosen: Iterable[Assignment],
    make: Callable[[Assignment], dict[str, bytes]] = files,
    language: str = "",
) -> list[Path]:
    """Write each assignment's files, and return those that now hold a fresh copy.

    A file that exists is never touched. An assignment whose data is out of reach is left out.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; name a folder for the notebooks")
    fresh: list = []
    made, kept, faults = [], [], []
    for assignment in chosen:
        try:
            made.append(make(assignment.with_data(language)))
        except DataUnavailable as error:
            faults.append(f"left out {assignment.name}, whose data is out of reach: {error}")
    folder.mkdir(parents=True, exist_ok=True)
    for contents in made:
        paths = {folder / name: content for name, content in contents.items()}
        for path, content in paths.items():
            if not path.exists():
                with replacing(path) as scratch:
                    scratch.write_bytes(content)
        differing = [path.name for path, content in paths.items() if path.read_bytes() != content]
        kept += differing
        fresh += [] if differing else paths
    if kept:
        faults.append(
            f"{folder}: left {', '.join(kept)} untouched, in case of work that would be lost; "
            "for fresh copies, export to another folder"
        )
    if not fresh:
        raise InputError("; ".join(faults))
    for fault in faults:
        warnings.warn(fault, InputWarning, stacklevel=2)
    return fresh


def _task(source: str) -> str:
    for function in public_functions(source):
        if ast.get_docstring(function) is None:
            raise InputError(f"the solution {function.name} needs a docstring to state the task")
    return blank(source)
