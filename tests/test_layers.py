"""The import rule of book/contributing.md."""

import ast
import subprocess
import sys

from cltc_lib.running.fingerprint import packages

LAYERS = {
    "cltc_lib": [
        "errors memo plugins",
        "limits",
        "marks",
        "files",
        "folders text linalg",
        "cache",
        "corpus",
        "dictionary vectors running",
        "embedding extension classifiers",
        "transfer",
        "evaluation",
        "readers",
        "datasets",
        "filled suggest workbooks",
        "sheets",
        "model",
        "cli",
        "__init__ __main__",
    ],
    "cltc_book": [
        "__init__ names",
        "reported",
        "chapters",
        "plotting",
        "building",
        "chapter claims coursework tuning",
        "findings",
        "cli",
    ],
}
ORDER = [(package, layer.split()) for package, layers in LAYERS.items() for layer in layers]
LEVEL = {(package, part): n for n, (package, parts) in enumerate(ORDER) for part in parts}
JUPYTER = {"IPython", "jupyter_book", "jupytext", "myst_nb", "nbclient", "nbformat", "papermill"}


def imports(package):
    """Each import of the package: the part that makes it, and the dotted name in pieces."""
    folder = packages()[package]
    for path in folder.rglob("*.py"):
        part = path.relative_to(folder).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield part, tuple((prefix + alias.name).split("."))


def test_modules_import_only_from_lower_layers():
    upward = []
    for package in LAYERS:
        for part, name in imports(package):
            # What `cltc_lib` itself exports, such as `compare`, stands in its `__init__`.
            level = LEVEL.get(name[:2], LEVEL.get((name[0], "__init__"), -1))
            if name[:2] != (package, part) and level >= LEVEL[package, part]:
                upward.append((package, part, ".".join(name)))
    assert upward == []


def test_the_library_never_names_the_books_package():
    files = packages()["cltc_lib"].rglob("*.py")
    assert [path.name for path in files if "cltc_book" in path.read_text("utf-8")] == []


def test_the_library_imports_without_jupyter():
    code = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys({sorted(JUPYTER)}))
import cltc_lib
for module in pkgutil.walk_packages(cltc_lib.__path__, "cltc_lib."):
    importlib.import_module(module.name)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
