"""The tags that decide in which runs a cell takes part."""

from collections.abc import Collection
from copy import deepcopy

from nbformat import NotebookNode

BOOK_DATA = "book-data"
"""Left out of a run on the reader's own files."""
OWN_DATA = "own-data"
"""Kept only in a run on the reader's own files."""
SLIDE_ONLY = "slide-only"
"""Shown in a lecture's deck, and nowhere else."""
PARAGRAPH = "paragraph"
"""A code cell that only shows text."""
COMMENTS = {
    BOOK_DATA: "# This cell is skipped in a run on your own files.",
    OWN_DATA: "# This cell is skipped except in a run on your own files.",
}
"""The first line of a tagged code cell, in a notebook for Jupyter."""


def of(cell: NotebookNode) -> set[str]:
    """A cell's tags."""
    return set(cell.metadata.get("tags", []))


def unwanted(has_own_data: bool) -> str:
    """The tag of the cells that a run leaves out."""
    return BOOK_DATA if has_own_data else OWN_DATA


def without(notebook: NotebookNode, tags: Collection[str]) -> NotebookNode:
    """A copy that lacks the cells with any of the tags."""
    kept = deepcopy(notebook)
    kept.cells = [cell for cell in kept.cells if of(cell).isdisjoint(tags)]
    return kept
