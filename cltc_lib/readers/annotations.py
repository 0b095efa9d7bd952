"""The label of a row in an annotation tool's table: only what an annotator stood by."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cltc_lib.readers.labels import Labels, cell_labels, flag, printed_list

# By its column's name, the values with which Prodigy, Label Studio and Argilla withdraw a row.
_WITHDRAWN = {
    "answer": {"reject", "ignore"},
    "last_action": {"rejected", "skipped"},
    "status": {"discarded", "draft", "edited"},
}
_STATUS_OF_ANNOTATION = {"submitted", "validated", "completed", "discarded"}
_STATUS_OF_ANYTHING = {"draft", "edited", "pending", "default", ""}
_INNER_LIST = re.compile(r"\[[^\[\]]*\]")

VERDICT_COLUMNS = (*_WITHDRAWN, "was_cancelled")
"""The columns that may say that a row's label does not count."""


def is_verdict(name: str, cells: Iterable[object]) -> bool:
    """Whether one of the ``VERDICT_COLUMNS`` is about the label. An article may be a draft too.

    >>> is_verdict("status", ["draft", "Submitted"]), is_verdict("status", ["draft", "published"])
    (True, False)
    """
    if name != "status":
        return True
    telling = {str(cell or "").lower() for cell in cells} - _STATUS_OF_ANYTHING
    return bool(telling) and telling <= _STATUS_OF_ANNOTATION


def withdraws(name: str, cell: object) -> bool:
    """Whether a cell in one of the ``VERDICT_COLUMNS`` says that the row's label does not count."""
    if name == "was_cancelled":
        return bool(flag(cell))
    return str(cell).lower() in _WITHDRAWN[name]


def submitted(responses: Any, statuses: Any) -> tuple[list[Labels], int]:
    """The labels of each response that was submitted in Argilla, and how many others there are.

    Both cells are lists with an item for each annotator, perhaps as a program prints them.

    >>> submitted("[['a', 'b'], ['c']]", "['submitted' 'draft']")
    ([('a', 'b')], 1)
    """
    given = _each_annotators(responses)
    states = _each_annotators(statuses) or [("submitted",)] * len(given)
    pairs = zip(given, states, strict=False)
    kept = [labels for labels, state in pairs if labels and state == ("submitted",)]
    return kept, len(given) - len(kept)


def most_chosen(choices: Sequence[Labels]) -> Labels:
    """The labels that most annotators chose, in any order; in a tie, those of the first."""
    votes = Counter(frozenset(labels) for labels in choices)
    return max(choices, key=lambda labels: votes[frozenset(labels)], default=())


def _each_annotators(cell: Any) -> list[Labels]:
    """The names in each item of a list. A cell that is no list is one annotator's."""
    if isinstance(cell, list):
        items = [item if isinstance(item, list) else [item] for item in cell]
        return [cell_labels([str(name) for name in item]) for item in items]
    if cell is None or cell == "":
        return []
    if inner_lists := _INNER_LIST.findall(str(cell)[1:-1]):
        return [cell_labels(each) for each in inner_lists]
    names = printed_list(str(cell))
    return [cell_labels(str(cell))] if names is None else [cell_labels([name]) for name in names]
