"""What is asked of a corpus file, and which of its columns answer."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cltc_lib.errors import InputError
from cltc_lib.readers.annotations import VERDICT_COLUMNS, is_verdict
from cltc_lib.readers.labels import flag
from cltc_lib.readers.lines import Notes, quoted
from cltc_lib.readers.tables import Row

# Headers of the true labels, the most explicit first.
_TRUTH_NAMES = [
    "true label",
    "true labels",
    "true class",
    "gold label",
    "gold labels",
    "correct label",
    "ground truth",
    "label",
    "labels",
]
# These are meant as the truth too, unless they are classes among one-hot columns.
_SHORT_TRUTH_NAMES = ["gold", "truth"]
# These hold the labels in a training file, but may mean anything in other documents.
_GUESSED_NAMES = ["class", "category"]
_ALL_LABEL_NAMES = _TRUTH_NAMES + _GUESSED_NAMES + _SHORT_TRUTH_NAMES
# Columns that tell the tables of `cltc predict` and `cltc explain`, whatever has been added.
_PREDICTION_HEADERS = [{"label", "known_words"}, {"label", "score", "word", "translations"}]
# A person's table can start like this too, so it is only doubted, and only in place of a sheet.
_TRIMMED_PREDICTIONS = ["id", "label", "text"]
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Columns:
    """Where the parts of a document stand in a row."""

    text: int
    label: int | None
    classes: list[int]
    """One-hot columns, one for each class, which take the place of ``label``."""
    id: int | None
    verdicts: dict[str, int]
    """By name, the columns in which an annotation tool says whether the label counts."""
    has_responses: bool
    """Whether ``label`` is Argilla's list of each annotator's response."""
    statuses: int | None
    """The list that says which of those responses were submitted."""

    @property
    def has_labels(self) -> bool:
        """Whether the table gives labels."""
        return self.label is not None or bool(self.classes)


@dataclass(frozen=True)
class Request:
    """A corpus file and what is wanted of it. The fields are the options of ``read_corpus``."""

    path: Path
    labelled: bool | None
    text_column: str | tuple[str, ...] | None
    label_column: str | None
    encoding: str
    notes: Notes
    label_separator: str | None = None
    guess_labels: bool = True
    column_flag: str = "--text-column"
    multilabel: bool | None = None
    other_columns: bool = False
    table: Sequence[Row] = ()
    """A header and its rows, if they are in memory. ``path`` then only names them."""
    from_speaker: bool = False
    """Whether the file is given as a sheet from ``cltc ask`` that a person has filled in."""

    @property
    def text_names(self) -> tuple[str, ...]:
        """The names under which the text is sought. The first that is found serves."""
        names = self.text_column or "text"
        return (names,) if isinstance(names, str) else names

    @property
    def needs_labels(self) -> bool:
        """Whether a table with no labels is refused."""
        return bool(self.labelled or (self.labelled is None and self.label_column))

    def rank(self, names: list[str]) -> int:
        """How many of text, label and id a row names, or 0 if the text is not among them."""
        if find(names, self.text_names) is None:
            return 0
        label_names = [self.label_column] if self.label_column else _ALL_LABEL_NAMES
        others = [find(names, label_names), find(names, ["id"])]
        return 1 + sum(column is not None for column in others)

    def find_label(self, names: list[str]) -> int | None:
        """The column of the true labels. A model's predictions are never that."""
        if self.label_column:
            wanted = [self.label_column]
        elif self.guess_labels:
            wanted = _ALL_LABEL_NAMES
        else:
            wanted = _TRUTH_NAMES + _SHORT_TRUTH_NAMES
        if _holds_predictions(names):
            wanted = [name for name in wanted if column_key(name) != "label"]
        return find(names, wanted)

    def columns(self, place: str, names: list[str], top: Sequence[Sequence[object]]) -> Columns:
        """The columns under a header, which is refused if it lacks or repeats a wanted name.

        The ``top`` rows of the table show which columns are one-hot.
        """
        text = find(names, self.text_names)
        label = None if self.labelled is False else self.find_label(names)
        if label is not None and self._is_a_class(label, names, top):
            label = None
        if label is None and self._wants_predictions(names):
            problem = "the column 'label' holds a model's predictions, not true labels"
            cure = "put the true ones in a column of their own, and name it with --label-column"
            raise self.notes.fault(place, f"{problem}; {cure}")
        if text is None:
            raise self._missing(place, names, self.text_names[0], self.column_flag)
        if label == text:
            cure = "name two columns with --text-column and --label-column"
            raise self.notes.fault(place, f"{names[text]!r} is both text and label; {cure}")
        keys = [column_key(name) for name in names]
        for i in (text, label):
            if i is not None and keys.count(keys[i]) > 1:
                raise self.notes.fault(place, f"two columns are named {names[i]!r}; rename one")
        if self.from_speaker and keys[:3] == _TRIMMED_PREDICTIONS:
            self.notes.add(
                "the columns are in the order of `cltc predict`, not of `cltc ask`. A model's own "
                "labels teach and measure nothing; if these are a person's, put text before label",
                place,
            )

        classes = []
        if label is None and self.labelled is not False:
            classes = self._class_columns(place, names, top)
            if not classes and self.needs_labels:
                raise self._missing(place, names, self.label_column or "label", "--label-column")
        verdicts = {
            key: i
            for i, key in enumerate(keys)
            if key in VERDICT_COLUMNS
            and i not in (text, label)
            and is_verdict(key, _column(top, i))
        }
        label_name = "" if label is None else keys[label]
        return Columns(
            text=text,
            label=label,
            classes=classes,
            id=find(names, ["id"]),
            verdicts=verdicts,
            has_responses=label_name.endswith(".responses"),
            statuses=find(names, [f"{label_name}.status"]),
        )

    def _is_a_class(self, column: int, names: list[str], top: Sequence[Sequence[object]]) -> bool:
        """Whether a column such as ``gold`` is one of several that hold only flags."""
        if self.label_column or column_key(names[column]) not in _SHORT_TRUTH_NAMES:
            return False
        flags = [i for i in range(len(names)) if _holds_flags(top, i)]
        return column in flags and len(flags) > 1

    def _wants_predictions(self, names: list[str]) -> bool:
        is_asked_for = self.needs_labels and column_key(self.label_column or "label") == "label"
        return is_asked_for and _holds_predictions(names)

    def _class_columns(
        self, place: str, names: list[str], top: Sequence[Sequence[object]]
    ) -> list[int]:
        """The columns that ``label_column`` lists; or else all the further ones, if one-hot."""
        if self.label_column:
            listed = [find(names, [name]) for name in self.label_column.split(",")]
            found = [i for i in listed if i is not None]
            return found if len(found) == len(listed) else []
        if not self.guess_labels or _holds_predictions(names):
            return []
        taken = find(names, self.text_names), find(names, ["id"])
        further = [
            i
            for i, name in enumerate(names)
            if name and i not in taken and not name.startswith("Unnamed: ")  # pandas' index
        ]
        found = [i for i in further if _holds_flags(top, i)]
        classes = [names[i] for i in found]
        if len(found) > 1 and found == further:
            self.notes.add("one-hot columns were read as classes", ", ".join(map(quoted, classes)))
            return found
        if len(found) > 1 and self.labelled:
            problem = "no column 'label', but some that may be one-hot"
            cure = f"choose with --label-column, which may list several: {','.join(classes)!r}"
            raise self.notes.fault(place, f"{problem}; {cure}")
        return []

    def _missing(self, place: str, names: list[str], wanted: str, option: str) -> InputError:
        shown = [quoted(name) for name in names if name][:_NAMES_SHOWN]
        cure = f"put that name in a header row, or choose a column with {option}"
        return self.notes.fault(place, f"no column {wanted!r} among {', '.join(shown)}; {cure}")


@lru_cache(maxsize=1000)  # Each record of JSON repeats the names.
def column_key(name: str) -> str:
    """What the spellings of a column's name have in common.

    >>> column_key(" True  Label"), column_key("true_label")
    ('true_label', 'true_label')
    """
    return "_".join(unicodedata.normalize("NFC", name).casefold().split())


def find(names: list[str], wanted: Iterable[str]) -> int | None:
    """The position, among a header's ``names``, of the first ``wanted`` name that is there."""
    keys = [column_key(name) for name in names]
    for name in wanted:
        if column_key(name) in keys:
            return keys.index(column_key(name))
    return None


def is_reserved(name: str) -> bool:
    """Whether a column of this name would be read as the text, the id or the labels, or alter them.

    >>> is_reserved("True label"), is_reserved("Category"), is_reserved("Place")
    (True, True, False)
    """
    return find([name], ["text", "id", "was_cancelled", "answer", *_ALL_LABEL_NAMES]) is not None


def _holds_predictions(names: list[str]) -> bool:
    keys = [column_key(name) for name in names]
    # People tidy a table by deleting columns, but those that are left keep their order.
    starts_like_predictions = keys[:3] == ["id", "label", "score"]
    has_own_columns = any(header <= set(keys) for header in _PREDICTION_HEADERS)
    return starts_like_predictions or has_own_columns


def _column(rows: Sequence[Sequence[object]], column: int) -> list[object]:
    return [row[column] for row in rows if column < len(row)]


def _holds_flags(rows: Sequence[Sequence[object]], column: int) -> bool:
    cells = _column(rows, column)
    return any(cells) and all(flag(cell) is not None for cell in cells)
