"""A running notebook's parameters, found among the cells that its kernel has executed."""

import re
from collections.abc import Iterable
from typing import Any

from cltc_book.building import parameters, sources


def declared(name: str, namespace: dict[str, Any]) -> dict[str, parameters.Parameter]:
    """The parameters of the running notebook, which may be a reader's edited copy."""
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
