import ast
from types import ModuleType

import pytest

from cltc_book.building import parameters, sources

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


@pytest.fixture
def defined_in():
    """A chapter as a module: its default parameters, imports and functions, with no cell run."""

    def load(name):
        path = sources.notebook_path(name)
        tree = ast.parse(path.read_text(encoding="utf-8"))
        tree.body = [node for node in tree.body if isinstance(node, DEFINITIONS)]
        module = ModuleType(name)
        vars(module).update(parameters.resolve(path, {}))
        exec(compile(tree, path, "exec"), vars(module))
        return module

    return load
