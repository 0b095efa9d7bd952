"""Reading a hand-in: which assignment it answers, and the statements that the student wrote."""

import ast
import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from cltc_book.coursework.blanking import BLANK
from cltc_book.coursework.handouts import LANGUAGE_NOTE, preamble
from cltc_book.coursework.masters import HEADING, Assignment, tags
from cltc_lib.errors import InputError

# Magics that only measure or hide what their code does: a cell's, and a line's as IPython
# rewrites it.
_WRAPPING_CELL_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_TIME_MAGIC = re.compile(r"get_ipython\(\)\.run_line_magic\('time', (?P<code>'.*'|\".*\")\)$", re.M)
_STATEMENT_START = re.compile(r"\n(?=[A-Za-z_@])(?!else\b|elif\b|except\b|finally\b)")
_FENCE = re.compile(r"^```.*$", re.M)


class Statement(NamedTuple):
    """A piece of the student's code that can fail alone, and how to tell them where it is."""

    cell: str
    source: str


def read_notebook(path: Path) -> NotebookNode:
    """The notebook in format 4, with a type, tags and a text in every cell."""
    content = path.read_bytes()
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)
        for cell in notebook.cells:  # A malformed cell should fail here, and not during marking.
            _ = cell.cell_type, tags(cell), cell.source.strip()
    except Exception as error:  # nbformat raises whatever a malformed file leads it into.
        raise InputError(
            f"{path}: this is not a Jupyter notebook; save it from Jupyter as .ipynb"
        ) from error
    return notebook


def identify(notebook: NotebookNode, known: Sequence[Assignment], path: Path) -> Assignment:
    """The assignment named in the metadata or, if an editor dropped that, the one it answers."""
    name = notebook.metadata.get("cltc_assignment")
    found = [assignment for assignment in known if assignment.name == name]
    # An intact record that names no known assignment is of a private one, so do not guess.
    has_record = name and "cltc_edition" in notebook.metadata
    if not found and not has_record:
        text = _text(notebook)
        most = max(_count_defined(text, assignment) for assignment in known)
        if most:
            found = [assignment for assignment in known if _count_defined(text, assignment) == most]
    if len(found) != 1:
        raise InputError(
            f"{path}: cannot tell which assignment this is; start from a notebook written by "
            "'cltc exercises export', and mark a private assignment with --private"
        )
    return found[0]


def is_first_edition(notebook: NotebookNode, assignment: Assignment) -> bool:
    """Whether the notebook was handed out before the assignment had its hard part."""
    added = set(assignment.functions) - set(assignment.first_edition().functions)
    if not added or "cltc_edition" in notebook.metadata:
        return False
    text = _text(notebook)
    return not any(function in text for function in added)


def recorded_language(notebook: NotebookNode) -> str:
    """The language that was handed out, or "". The text says it too, as editors drop metadata."""
    if "cltc_language" in notebook.metadata:
        return str(notebook.metadata["cltc_language"])
    found = re.search(LANGUAGE_NOTE.format(language=r"([\w-]+)"), _text(notebook))
    return found[1] if found else ""


def code_statements(notebook: NotebookNode, assignment: Assignment) -> list[Statement]:
    """The statements of the code cells, except for the cells that marking has its own copy of."""
    statements = []
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code" and cell.source.strip() and not _is_given(cell, assignment):
            label = _label(number, cell)
            statements += [Statement(label, piece) for piece in _split(_as_python(cell.source))]
    return statements


def misplaced_answers(
    notebook: NotebookNode, assignment: Assignment, code: list[Statement]
) -> list[Statement]:
    """The code of Markdown and raw cells that define a function which no code cell answers."""
    written = [piece.source for piece in code if not piece.source.endswith(BLANK)]
    answered = {name for name in assignment.functions if _defines("\n".join(written), name)}
    missing = set(assignment.functions) - answered
    statements = []
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code":
            continue
        # Between its fences, a Markdown cell is code and prose by turns.
        for block in _FENCE.split(cell.source):
            if any(_defines(textwrap.dedent(block), name) for name in missing):
                for piece in _split(_as_python(block)):
                    if not any(_defines(piece, name) for name in answered):
                        statements.append(Statement(_label(number, cell), piece))
    return statements


def _text(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def _defines(source: str, name: str) -> bool:
    """Whether a line at the margin gives this name a value."""
    return bool(re.search(rf"^(def {name}\(|{name} *=)", source, re.M))


def _count_defined(source: str, assignment: Assignment) -> int:
    return sum(f"def {name}(" in source for name in assignment.functions)


def _is_given(cell: NotebookNode, assignment: Assignment) -> bool:
    """Whether the cell is a check or untouched. A copied check keeps its tag, answers or not."""
    if cell.source in [*preamble(assignment), *assignment.code("explore")]:
        return True
    is_check = "check" in tags(cell) or bool(HEADING.match(cell.source))
    return is_check and not _count_defined(cell.source, assignment)


def _label(number: int, cell: NotebookNode) -> str:
    """A cell's number with its first words, since editors do not show the number."""
    line = cell.source.strip().splitlines()[0].strip()
    opening = line if len(line) <= 30 else f"{line[:30]}…"
    return f"cell {number} ({opening})"


def _as_python(source: str) -> str:
    """The cell with its magics as calls. Timed code stands in place, and so sees its variables."""
    with suppress(SyntaxError, RuntimeError, ValueError):  # Running it will report what is wrong.
        python = TransformerManager().transform_cell(_WRAPPING_CELL_MAGIC.sub("", source))
        return _TIME_MAGIC.sub(lambda magic: ast.literal_eval(magic["code"]) or "None", python)
    return source


def _split(source: str) -> list[str]:
    """A cell's statements, with each package imported apart, so that a fault costs little."""
    pieces = []
    try:
        for statement in ast.parse(source).body:
            if isinstance(statement, ast.Import):
                pieces += [ast.unparse(ast.Import([alias])) for alias in statement.names]
            else:
                pieces.append(ast.unparse(statement))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Some of it is not Python, so go by the lines that start at the margin.
        return _STATEMENT_START.split(source)
    return pieces
