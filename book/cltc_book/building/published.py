"""Whether a run is the book's, which shows the stored results, or a reader's own.

It is the book's if it has the parameters and the code that the book publishes. The notebook in
``notebooks/`` cannot say what those are, since an edit in Jupyter changes it too. So each stored
run keeps a :func:`stamp` of them. After a change that leaves the results as they are, running this
module renews the stamps.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from nbformat import NotebookNode

from cltc_book.building import notebooks, parameters, sources
from cltc_book.building.store import Store

_SET_UP = "= Chapter("
_EXPERIMENT = re.compile(r"\bchapter\.(experiment|table|costly)\b|\bpanel\b")


def stamp(name: str) -> dict[str, Any]:
    """Digests of a chapter's parameters at each scale, and of its code."""
    path = sources.notebook_path(name)
    values = {x: _digest_of_values(parameters.resolve(path, {}, x)) for x in ("quick", "paper")}
    return values | {"code": _digests(_code(notebooks.read(path)))}


def code_digests(notebook: NotebookNode) -> list[str]:
    """A digest of each code cell, from the set-up to the last experiment."""
    cells = _code(notebook)
    while cells and not _EXPERIMENT.search(cells[-1]):
        cells.pop()
    return _digests(cells)


def is_books(name: str, scale: str, values: Mapping[str, Any], namespace: dict[str, Any]) -> bool:
    """Whether the running notebook has the published parameters and, so far, the published code."""
    stored = Store(sources.STORED, name).facts().get("stamp", {})
    if stored.get(scale) != _digest_of_values(values):
        return False
    if "CLTC_CODE" in os.environ:  # Our own commands know the cells beforehand.
        code = os.environ["CLTC_CODE"].split()
        return code == stored["code"][: len(code)]
    return set(_digests(namespace.get("In", []))) <= set(stored["code"])


def declared(name: str, namespace: dict[str, Any]) -> dict[str, parameters.Parameter]:
    """The parameters of the running notebook, found among the cells that it has executed."""
    cells = [cell for cell in namespace.get("In", []) if cell.startswith(parameters.FIRST_LINE)]
    if cells:
        return parameters.in_cell(cells[-1], name)
    return parameters.declared(sources.notebook_path(name))


def given(names: Iterable[str], namespace: dict[str, Any]) -> dict[str, Any]:
    """The parameters' present values, and whatever else papermill's cell set."""
    cells = [cell for cell in namespace.get("In", []) if cell.startswith("# Parameters\n")]
    injected = re.findall(r"^(\w+) = ", "\n".join(cells), re.M)
    values = {name: namespace[name] for name in [*names, *injected] if name in namespace}
    if "labelled_file" in injected and "languages" not in injected:
        values.pop("languages", None)  # Or the reader's files would pass for the default language.
    return values


def _code(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def _digests(cells: list[str]) -> list[str]:
    """Of the cells from the last set-up on. Comments and layout do not count."""
    start = max((i for i, cell in enumerate(cells) if _SET_UP in cell), default=0)
    return [_digest(_without_layout(cell)) for cell in cells[start:]]


def _without_layout(code: str) -> str:
    return "".join(re.sub(r"(?m)(^\s*|  )# .*", "", code).split())


def _digest_of_values(values: Mapping[str, Any]) -> str:
    return _digest(repr({name: x for name, x in values.items() if name != parameters.RESULTS}))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


if __name__ == "__main__":
    for chapter in sources.notebooks():
        store = Store(sources.STORED, chapter)
        if facts := store.facts():
            store.write_facts(facts | {"stamp": stamp(chapter)})
