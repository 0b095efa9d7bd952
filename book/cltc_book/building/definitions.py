"""Where a name is defined in the project's code, found by reading the code and not running it."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from cltc_lib.running.fingerprint import packages


@cache
def modules() -> dict[str, Path]:
    """The file of each module of the library and the book, by its dotted name."""
    found = {}
    for folder in packages().values():
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            found[".".join(parts).removesuffix(".__init__")] = path
    return found


@cache
def defined(path: Path) -> dict[str, int]:
    """The line of each function, class and constant in a file, and of each class's members."""
    return dict(_definitions(_parsed(path).body, prefix=""))


@cache
def imported(path: Path) -> list[tuple[str, ast.alias]]:
    """The module and the name of all that a file imports from the project."""
    return [
        (node.module, alias)
        for node in ast.walk(_parsed(path))
        if isinstance(node, ast.ImportFrom) and node.module and node.module in modules()
        for alias in node.names
    ]


def home(module: str, name: str) -> tuple[str, str]:
    """The module that defines what ``module`` offers as ``name``, and the name there, if any.

    >>> home("cltc_lib", "compare")
    ('cltc_lib.evaluation.protocol', 'compare')
    >>> home("cltc_lib", "errors")
    ('cltc_lib.errors', '')
    """
    path = modules()[module]
    first, dot, member = name.partition(".")
    if first in defined(path):
        return module, name if name in defined(path) else first  # A member may be inherited.
    for origin, alias in imported(path):
        if origin != module and first == (alias.asname or alias.name):
            return home(origin, alias.name + dot + member)
    if f"{module}.{first}" in modules():
        return home(f"{module}.{first}", member)
    return module, ""


@cache
def _parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())


def _definitions(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, int]]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name, node.lineno
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node.body, f"{prefix}{node.name}.")
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name):
                yield prefix + target.id, node.lineno
