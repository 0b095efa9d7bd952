"""Taking the solutions out of an assignment's source.

The wheel's build hook runs this file before the library's dependencies are installed, so it
imports the standard library alone.
"""

import ast
import re

BLANK = "    raise NotImplementedError"


def public_functions(source: str) -> list[ast.FunctionDef]:
    """The functions of a cell whose names do not start with an underscore."""
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return [node for node in functions if not node.name.startswith("_")]


def blank(source: str) -> str:
    """The signatures and docstrings of a solution cell's public functions, and nothing else."""
    lines = source.splitlines()
    blanks = []
    for function in public_functions(source):
        docstring = function.body[0]
        head = lines[function.lineno - 1 : docstring.end_lineno]
        blanks.append("\n".join([*head, BLANK]))
    return "\n\n\n".join(blanks)


def without_solutions(master: str) -> str:
    """A py:percent master with its code solutions blanked and its written answers left out."""
    cells = []
    for cell in re.split(r"^(?=# %%)", master, flags=re.M):
        marker, _, body = cell.partition("\n")
        if '"solution"' not in marker:
            cells.append(cell)
        elif "[markdown]" not in marker:
            cells.append(f"{marker}\n{blank(body)}\n\n\n")
    return "".join(cells)
