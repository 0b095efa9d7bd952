"""What is asked of a corpus file, and which of its columns answer."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cltc_lib.errors import InputError
from cltc_lib.readers import one_hot
from cltc_lib.readers.lines import Notes, fault, quoted

_TRUTH_NAMES = (
    *("true_label", "true_labels", "true_class", "gold_label", "gold_labels", "correct_label"),
    *("ground_truth", "label", "labels", "gold", "truth"),
)
_GUESSED_NAMES = ("class", "category")


@dataclass(frozen=True)
class Request:
    """A corpus file and what is wanted of it."""

    path: Path
    labelled: bool | None
    text_column: str | tuple[str, ...] | None
    """The name of the column, or several, of which the first that is found serves."""
    label_column: str | None
    encoding: str
    notes: Notes
    label_separator: str | None = None
    guess_labels: bool = True
    column_flag: str = "--text-column"

    @property
    def text_names(self) -> tuple[str, ...]:
        """The names under which the text is sought."""
        names = self.text_column or "text"
        return (names,) if isinstance(names, str) else names

    def columns(self, names: list[str]) -> tuple[int | None, int | None, int | None]:
        """Where the text, the labels and the id stand among these column names."""
        keys = [_key(name) for name in names]
        labels = [*_TRUTH_NAMES, *_GUESSED_NAMES] if self.guess_labels else [*_TRUTH_NAMES]
        if self.label_column:
            labels = [self.label_column]
        if _holds_predictions(names):
            labels = [name for name in labels if _key(name) != "label"]
        text, label, identifier = (
            next((keys.index(_key(name)) for name in choices if _key(name) in keys), None)
            for choices in (self.text_names, labels, ["id"])
        )
        return text, label, identifier

    def rank(self, names: list[str]) -> int:
        """How many wanted columns a row names, or 0 if the text is not among them."""
        found = self.columns(names)
        return 0 if found[0] is None else 3 - found.count(None)

    def class_columns(
        self, number: int, names: list[str], top: Sequence[Sequence[object]]
    ) -> list[str]:
        """The names of the one-hot columns, if the labels are there and not in one column.

        They are those that ``label_column`` lists, or else all the further columns, provided that
        the ``top`` rows hold only flags in them.
        """
        text, label, identifier = self.columns(names)
        if self.labelled is False or text is None or label is not None:
            return []
        if self.label_column:
            spelt = {_key(name): name for name in names if _key(name) != "label"}
            wanted = [_key(name) for name in self.label_column.split(",")]
            return [spelt[key] for key in wanted] if set(wanted) <= set(spelt) else []
        if not self.guess_labels or _holds_predictions(names):
            return []
        others = [i for i, name in enumerate(names) if name and i not in (text, identifier)]
        others = [i for i in others if not names[i].startswith("Unnamed: ")]
        found = [names[i] for i in one_hot.flag_columns(others, top)]
        if len(found) == len(others) > 1:
            self.notes.add("one-hot columns were read as classes", ", ".join(map(quoted, found)))
            return found
        if len(found) > 1 and self.labelled:
            problem = "no column 'label', but some that may be one-hot"
            cure = f"choose with --label-column, which may list several: {','.join(found)!r}"
            raise fault(self.path, number, f"{problem}; {cure}")
        return []

    def checked_columns(
        self, number: int, names: list[str], has_classes: bool = False
    ) -> tuple[int, int | None, int | None]:
        """The same as :meth:`columns`, refusing a header that lacks or repeats a wanted name."""
        text, label, identifier = self.columns(names)
        lacks_labels = label is None and not has_classes and self.labelled is not False
        needs_label = _key(self.label_column) == "label" if self.label_column else self.labelled
        if lacks_labels and needs_label and _holds_predictions(names):
            problem = "the column 'label' holds a model's predictions, not true labels"
            cure = "put the true ones in a column of their own, and name it with --label-column"
            raise fault(self.path, number, f"{problem}; {cure}")
        if text is None:
            raise self._missing(number, names, "text", self.text_names[0])
        if self.labelled is False or has_classes:
            label = None
        elif label is None and (self.labelled or self.label_column):
            raise self._missing(number, names, "label", self.label_column)
        if label == text:
            cure = "name two columns with --text-column and --label-column"
            raise fault(self.path, number, f"{names[text]!r} is both text and label; {cure}")
        keys = [_key(name) for name in names]
        for i in (text, label):
            if i is not None and keys.count(keys[i]) > 1:
                raise fault(self.path, number, f"two columns are named {names[i]!r}; rename one")
        return text, label, identifier

    def _missing(self, number: int, names: list[str], role: str, name: str | None) -> InputError:
        found = ", ".join(map(quoted, list(filter(None, names))[:8]))
        flag = self.column_flag if role == "text" else "--label-column"
        cure = f"put that name in a header row, or choose a column with {flag}"
        return fault(self.path, number, f"no column {name or role!r} among {found}; {cure}")


def _holds_predictions(names: list[str]) -> bool:
    keys = set(map(_key, names))
    return {"label", "known_words"} <= keys or {"label", "score", "word", "translations"} <= keys


def _key(name: str) -> str:
    return "_".join(unicodedata.normalize("NFC", name).casefold().split())
