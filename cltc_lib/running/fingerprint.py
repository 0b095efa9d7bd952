"""Fingerprints of a computation: they change when its code, its settings or its files do."""

import ast
import glob
import hashlib
import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from cltc_lib.plugins import plugins

_NUMERICAL_PACKAGES = ("numpy", "scipy", "scikit-learn", "gensim", "pandas")
_ENGLISH_MODEL = "CLTC_ENGLISH_MODEL"  # the one environment variable that changes scores


class _Module(NamedTuple):
    """A digest of a file's code, and the files of :func:`packages` that it imports."""

    digest: str
    imports: list[Path]


@cache
def packages() -> dict[str, Path]:
    """The folder of each package whose code is fingerprinted: the library and its plugins."""
    names = ["cltc_lib", *(plugin.module.partition(".")[0] for plugin in plugins())]
    specs = [find_spec(name) for name in names]
    return {spec.name: Path(str(spec.origin)).resolve().parent for spec in specs if spec}


def fingerprint(code: str, settings: Mapping[str, Any]) -> str:
    """A digest of ``code``, the code that it imports from :func:`packages`, and its settings.

    Comments and docstrings do not count. A setting that names files counts with their sizes and
    times. The choice of the English model is a setting of every computation.
    """
    english_model = os.environ.get(_ENGLISH_MODEL, "")
    strings = [value for _, value in sorted(settings.items()) if isinstance(value, str)]
    strings += [name.strip() for name in english_model.split(",")]
    parts = [
        *_with_imports(code),
        sorted(settings.items()),
        english_model,
        [_file_states(string) for string in strings],
        _versions(),
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def _with_imports(code: str) -> tuple[str, list[str]]:
    """The code without its comments, and the digest of each library file that it needs."""
    modules: set[Path] = set()
    tree = ast.parse(code)
    pending = list(_imported(tree))
    while pending:
        module = pending.pop()
        if module not in modules:
            modules.add(module)
            pending += _module(module).imports
    return ast.dump(tree), [_module(module).digest for module in sorted(modules)]


@cache
def _versions() -> list[str]:
    return [version(name) for name in _NUMERICAL_PACKAGES]


@cache
def _module(path: Path) -> _Module:
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None  # a docstring
    digest = hashlib.sha256(ast.dump(tree).encode()).hexdigest()
    return _Module(digest, list(_imported(tree)))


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
            if package in packages() and all(part.isidentifier() for part in parts):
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
    states = []
    for path in found:
        # Two levels are enough to notice a change, without a walk through a whole home folder.
        for file in (path, *path.glob("*"), *path.glob("*/*")):
            if file.exists():
                status = file.stat()
                states.append((str(file), status.st_size, status.st_mtime_ns))
    return sorted(states)
