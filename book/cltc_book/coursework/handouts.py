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
from cltc_lib.files import writing
from cltc_lib.marks import may_replace

_INSTRUCTIONS = """\
**How to work.** Use Jupyter or Colab. Replace each `raise NotImplementedError` with your code, \
and keep the functions' names and arguments. A check cell passes if it runs without an error. \
Marking uses its own copy of the checks and the set-up cells, and tries your functions on fresh \
random inputs too: a check earns its points only if both pass. A function that calls {barred} \
earns nothing, unless its task says to. To see your mark out of {points} where cltc is installed, \
save the notebook and run `cltc exercises check {name}.ipynb`."""
_TEACHERS_COPY = "**Teacher's copy, with solutions.**"
LANGUAGE_NOTE = "This copy is for the language `{language}`"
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


def data_file(assignment: Assignment) -> str:
    """The name of the file of data that comes with the notebook."""
    return f"{assignment.name}.json"


def loading_cell(file: str) -> str:
    """The code that reads ``given`` from a file of data."""
    return _LOAD.format(file=file)


def preamble(assignment: Assignment) -> list[str]:
    """The cells that bring in what the assignment needs besides NumPy: the library, its data."""
    cells = []
    if assignment.code("library"):
        cells.append(_INSTALL)
    if assignment.code("data"):
        cells.append(loading_cell(data_file(assignment)))
    return cells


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
        new_cell = v4.new_code_cell if is_code else v4.new_markdown_cell
        cells.append(new_cell(source, metadata={"tags": sorted(tags(cell))}))

    opening = [v4.new_markdown_cell(_instructions(assignment, solutions))]
    opening += [v4.new_code_cell(source) for source in preamble(assignment)]
    cells = cells[:1] + opening + cells[1:]  # The first cell is the title.
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # They would be random, and two exports would differ.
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
    texts = {f"{assignment.name}.ipynb": nbformat.writes(notebook(assignment, solutions=solutions))}
    if assignment.data:
        texts[data_file(assignment)] = json.dumps(assignment.data["given"], ensure_ascii=False)
    return {name: f"{text}\n".encode() for name, text in texts.items()}


def export(
    folder: Path,
    chosen: Iterable[Assignment],
    make: Callable[[Assignment], dict[str, bytes]] = files,
    language: str = "",
) -> list[Path]:
    """Write each assignment's files, and return those that now hold a fresh copy.

    Only a file that is ours is replaced. An assignment whose data is out of reach is left out.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; name a folder for the notebooks")
    made = []
    faults = []
    for assignment in chosen:
        try:
            made.append(make(assignment.with_data(language)))
        except DataUnavailable as error:
            faults.append(f"left out {assignment.name}, whose data is out of reach: {error}")
    folder.mkdir(parents=True, exist_ok=True)
    fresh: list[Path] = []
    kept: list[str] = []
    for contents in made:
        differing = _write_assignment(folder, contents)
        if differing:
            kept += differing
        else:
            fresh += [folder / name for name in contents]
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


def _write_assignment(folder: Path, contents: dict[str, bytes]) -> list[str]:
    """Write an assignment's files, and name those that differ but had to be left as they are.

    A notebook and its data belong together, so if one must stay, only missing files are written.
    """
    missing = [name for name in contents if not (folder / name).exists()]
    present = [name for name in contents if name not in missing]
    differing = [name for name in present if (folder / name).read_bytes() != contents[name]]
    must_stay = not all(_may_become(folder / name, contents[name]) for name in differing)
    for name in missing if must_stay else missing + differing:
        with writing(folder / name) as stream:
            stream.write(contents[name])
    return differing if must_stay else []


def _may_become(path: Path, content: bytes) -> bool:
    """A hand-out may stand where the class can read it, so it never becomes a teacher's copy."""
    heading = _TEACHERS_COPY.encode()
    reveals_solutions = heading in content and heading not in path.read_bytes()
    return may_replace(path) and not reveals_solutions


def _instructions(assignment: Assignment, solutions: bool) -> str:
    barred = " or ".join(f"`{name}`" for name in assignment.barred)
    text = _INSTRUCTIONS.format(
        points=sum(check.points for check in assignment.checks),
        name=assignment.name,
        barred=barred or "someone else's answer",
    )
    if assignment.data and assignment.has_withheld_labels:
        text += f" {LANGUAGE_NOTE.format(language=assignment.data['language'])}."
    if solutions:
        text = f"{_TEACHERS_COPY}\n\n{text}"
    return text


def _task(source: str) -> str:
    for function in public_functions(source):
        if ast.get_docstring(function) is None:
            raise InputError(f"the solution {function.name} needs a docstring to state the task")
    return blank(source)
