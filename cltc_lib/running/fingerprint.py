"""Fingerprints of a computation: they change when its code, its settings or its files do."""

import ast
import glob
import hashlib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cltc_lib.plugins import plugins

_NUMERICAL_PACKAGES = ("numpy", "scipy", "scikit-learn", "gensim", "pandas")


@cache
def packages() -> dict[str, Path]:
    """The folder of each package whose code is fingerprinted: the library and its plugins."""
    names = ["cltc_lib", *(plugin.module.partition(".")[0] for plugin in plugins())]
    specs = filter(None, map(find_spec, names))
    return {spec.name: Path(str(spec.origin)).resolve().parent for spec in specs}


def fingerprint(code: str, settings: Mapping[str, Any]) -> str:
    """A digest of ``code``, the code that it imports from :func:`packages`, and its settings.

    Comments and docstrings do not count. A setting that names files counts with their sizes and
    times.
    """
    parts = [
        *_with_imports(code),
        sorted(settings.items()),
        [_file_states(value) for _, value in sorted(settings.items()) if isinstance(value, str)],
        _versions(),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def _with_imports(code: str) -> tuple[str, list[str]]:
    """The code without its comments, and the digest of each library file that it needs."""
    modules: set[Path] = set()
    pending = list(_imported(tree := ast.parse(code)))
    while pending:
        if (module := pending.pop()) not in modules:
            modules.add(module)
            pending += _module(module)[1]
    return ast.dump(tree), [_module(module)[0] for module in sorted(modules)]


@cache
def _versions() -> list[str]:
    return [version(name) for name in _NUMERICAL_PACKAGES]


@cache
def _module(path: Path) -> tuple[str, list[Path]]:
    """The digest of a library file, and the library files that it imports."""
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest(), list(_imported(tree))


def _imported(tree: ast.AST) -> Iterator[Path]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names = [node.value.replace(":", ".")]  # A module imported or run by its name.
        else:
            continue
        for name in names:
            package, *parts = name.split(".")
            if package in packages() and all(map(str.isidentifier, parts)):
                yield _defining_file(packages()[package], parts or ["__main__"])


def _defining_file(package: Path, parts: list[str]) -> Path:
    """The file behind a dotted name, which may end in the name of a function."""
    stem = package.joinpath(*parts)
    for path in (stem / "__init__.py", stem.with_suffix(".py")):
        if path.is_file():
            return path
    return _defining_file(package, parts[:-1])


def _file_states(setting: str) -> list[tuple[str, int, int]]:
    """Name, size and time of the files behind a path, or behind a pattern with ``{language}``."""
    pattern = glob.escape(setting).replace("{language}", "*")
    found = [Path(name) for name in glob.glob(pattern)]  # noqa: PTH207 (it may be absolute)
    files = [file for path in found for file in (path, *path.glob("*/*"), *path.glob("*"))]
    return sorted((str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.exists())
