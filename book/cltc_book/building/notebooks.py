"""A chapter as a notebook for Jupyter, Colab, papermill and ``cltc run``.

Running this module writes those notebooks beside their sources, as ``make setup`` does.
"""

import hashlib
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from cltc_book.building import markup, parameters, sources, tags
from cltc_lib.errors import InputError

_FOLDED = {"hide-input", "remove-input", "hide-cell", "remove-cell"}
_PARAGRAPH = """# Text that follows the run.
from cltc_book.building.prose import paragraph

paragraph({arguments})"""


def read(path: Path) -> NotebookNode:
    """A ``.py`` or ``.ipynb`` file as a notebook for this Python."""
    try:
        if path.suffix == ".ipynb":
            notebook = nbformat.read(path, as_version=4)
        else:
            notebook = jupytext.reads(path.read_text("utf-8-sig"), fmt="py:percent")
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} cannot be read as a notebook: {error}") from None
    notebook.metadata = nbformat.from_dict(
        {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    )
    return notebook


def for_reader(
    source: NotebookNode, chapter: str, values: Mapping[str, Any] | None = None
) -> NotebookNode:
    """A chapter that needs no MyST, and whose text follows whoever runs it.

    Text that depends on the run becomes a folded code cell. Until that is run, it shows the text
    with ``values`` filled in. Converting a notebook a second time changes no cell's source.
    """
    notebook = tags.without(source, [tags.SLIDE_ONLY])
    conversion = markup.Markup(notebook.cells, chapter)
    cells = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = conversion.plain(cell.source)
            if cell.source and (markup.has_blanks(cell.source) or _data_tag(cell)):
                cell = _paragraph(cell, values or {})
        elif cell.cell_type == "code" and tags.PARAGRAPH not in tags.of(cell):
            _prepare_code(cell)
        if cell.source.strip():
            cells.append(cell)
    notebook.cells = cells
    return numbered(notebook)


def numbered(notebook: NotebookNode) -> NotebookNode:
    """Replace the cells' random identifiers, so that the same notebook gives the same file."""
    notebook.nbformat_minor = 5  # The first to have identifiers.
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    return notebook


def write_beside(source: Path) -> bool:
    """Write the source's ``.ipynb``, unless a reader has edited it. Returns whether it is current.

    A notebook carries a digest of its cells as they were written, which an edit makes wrong.
    """
    path = source.with_suffix(".ipynb")
    fresh = for_reader(read(source), source.stem)
    fresh.metadata.cltc_digest = _digest(fresh)
    if path.exists():
        try:
            present = nbformat.read(path, as_version=4)
        except (ValueError, AttributeError, nbformat.ValidationError):
            return False
        if _digest(present) == fresh.metadata.cltc_digest:
            return True  # Its outputs may be the reader's, too.
        if _digest(present) != present.metadata.get("cltc_digest"):
            return False
    nbformat.write(fresh, path)
    return True


def _prepare_code(cell: NotebookNode) -> None:
    """Clear a code cell, fold it if the book does, and tell the kernel what its tags say."""
    cell.outputs, cell.execution_count = [], None
    if tags.of(cell) & _FOLDED:
        _fold(cell)
    comment = tags.COMMENTS.get(_data_tag(cell), "")
    if "parameters" in tags.of(cell):
        comment = parameters.FIRST_LINE
    if not cell.source.startswith(comment):
        cell.source = f"{comment}\n{cell.source}"


def _paragraph(cell: NotebookNode, values: Mapping[str, Any]) -> NotebookNode:
    text, only = cell.source, _data_tag(cell)
    arguments = repr(text) if '"""' in text else f'r"""\n{text}\n"""'
    if only:
        arguments += f', only="{only}"'
    code = new_code_cell(_PARAGRAPH.format(arguments=arguments))
    code.metadata.tags = sorted(tags.of(cell) | {tags.PARAGRAPH})
    if only != tags.OWN_DATA:
        code.outputs = [new_output("display_data", {"text/markdown": markup.filled(text, values)})]
    _fold(code)
    return code


def _data_tag(cell: NotebookNode) -> str:
    return next((tag for tag in tags.COMMENTS if tag in tags.of(cell)), "")


def _fold(cell: NotebookNode) -> None:
    cell.metadata.jupyter = {"source_hidden": True}
    cell.metadata.cellView = "form"  # The same, for Colab.


def _digest(notebook: NotebookNode) -> str:
    cells = [(cell.cell_type, cell.source) for cell in notebook.cells]
    return hashlib.sha256(repr(cells).encode()).hexdigest()


def main() -> None:
    """Write every chapter's notebook, and name those that were left as they are."""
    for name in sources.notebooks():
        if not write_beside(sources.notebook_path(name)):
            print(
                f"notebooks/{name}.ipynb may hold edits of yours, so it is kept. "
                "To get the chapter as it stands, rename or delete that file and run this again.",
                file=sys.stderr,
            )


if __name__ == "__main__":
    main()
