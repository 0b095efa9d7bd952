"""Predictions as the rows of a table, beside what else is known of each document."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.filled import PREDICTION_COLUMNS
from cltc_lib.model.trained import Label, Model, Prediction
from cltc_lib.readers.labels import label_key
from cltc_lib.readers.request import column_key, is_reserved
from cltc_lib.transfer.languages import Language

Cells = list[str | float]

FOREIGN_FILE = (
    "most of the text seems to be in another language or alphabet than the model was trained "
    "on, so its labels are little better than guesses; check the file and the model"
)

_SCORE = PREDICTION_COLUMNS.index("score")
_FOREIGN = {Language.SOURCE: "source language", Language.OTHER: "other language"}
_MANY_UNKNOWN = 0.2  # the share of documents with no known word that draws a warning


@dataclass(frozen=True)
class Listing:
    """Which documents and columns a table of predictions has."""

    model: Model
    only: Label | None = None
    """A class. Only its documents are listed, likeliest first, and their score is its own."""
    probabilities: bool = False
    with_text: bool = False
    carried: dict[str, str] = field(default_factory=dict)
    """The :func:`headings` of the input's other columns, which come with the text."""

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        header = list(PREDICTION_COLUMNS)
        if self.probabilities:
            header += [f"p_{label}" for label in self.model.classes]
        if self.with_text:
            header += ["text", *self.carried.values()]
        return header

    def rows(self, batches: Iterable[Corpus], name: object) -> Iterable[Cells]:
        """The rows for some documents that have ids. ``name`` is for messages."""
        rows = self._in_order(batches, name)
        if self.only is None:
            return rows
        return sorted(rows, key=lambda row: row[_SCORE], reverse=True)

    def _in_order(self, batches: Iterable[Corpus], name: object) -> Iterator[Cells]:
        total = unknown = 0
        is_foreign = False  # The first batch decides.
        late: set[str] = set()  # Columns that first appear when the header has been written.
        for batch in batches:
            batch = self.model.read(batch)
            predictions = self.model.predict(batch)
            is_foreign = is_foreign if total else self.model.is_foreign(batch.tokens)
            total += len(batch)
            unknown += sum(each.known_words == 0 for each in predictions)
            late.update(batch.columns.keys() - self.carried.keys())
            yield from self._rows_of(batch, predictions)
        if late and self.with_text:
            _warn(f"{name}: columns that begin late were left out: {', '.join(sorted(late))}")
        if is_foreign:
            _warn(f"{name}: {FOREIGN_FILE}")
        warn_of_unknown(self.model, name, unknown, total)

    def _rows_of(self, batch: Corpus, predictions: list[Prediction]) -> Iterator[Cells]:
        remarks = notes(self.model, batch, predictions)
        blank = [""] * len(batch)
        columns = [batch.texts, *(batch.columns.get(name, blank) for name in self.carried)]
        for i, each in enumerate(predictions):
            score = each.score
            if self.only is not None:
                if self.only not in each.labels:
                    continue
                score = float(each.probabilities[self.model.classes.index(self.only)])
            row: Cells = [batch.ids[i], joined(each), round(score, 4), each.known_words, remarks[i]]
            if self.probabilities:
                row += each.probabilities.round(4).tolist()
            if self.with_text:
                row += [cells[i] for cells in columns]
            yield row


def headings(names: Iterable[str]) -> dict[str, str]:
    """The heading under which each of the input's other columns is carried to the output.

    It is the column's own, unless that could pass for one of the tool's or for the true labels.

    >>> list(headings(["Place", "label", "Score", "input_label"]).values())
    ['Place', 'input_label', 'input_Score', 'input_input_label']
    """
    taken = set(PREDICTION_COLUMNS)
    found = {}
    for name in names:
        heading = " ".join(name.split())
        is_probability = column_key(heading).startswith("p_")
        if is_probability or is_reserved(heading):
            heading = f"input_{heading}"
        while column_key(heading) in taken:
            heading = f"input_{heading}"
        taken.add(column_key(heading))
        found[name] = heading
    return found


def find_class(model: Model, typed: Label) -> Label:
    """The model's class of this name, in any letter case."""
    exact = [label for label in model.classes if str(label) == str(typed)]
    loose = [label for label in model.classes if label_key(str(label)) == label_key(str(typed))]
    if not loose:
        choices = ", ".join(str(label) for label in model.classes)
        raise InputError(f"the model has no class {typed!r}; choose from {choices}")
    return (exact or loose)[0]


def joined(prediction: Prediction) -> str:
    """The labels as one cell."""
    return "|".join([str(label) for label in prediction.labels])


def notes(model: Model, corpus: Corpus, predictions: list[Prediction]) -> list[str]:
    """For each document, what a reader of its label should know; mostly nothing."""
    answered = model.has_answer(corpus).tolist()
    languages = model.language_of(corpus.tokens).tolist()
    found = []
    for each, is_answered, language in zip(predictions, answered, languages, strict=True):
        if is_answered:
            found.append("answered")
        elif language in _FOREIGN:
            found.append(_FOREIGN[language])
        elif not each.known_words and not model.searches:
            found.append("no known words")
        else:
            found.append("")
    return found


def warn_of_unknown(model: Model, name: object, unknown: int, total: int) -> None:
    """Warn if many labels rest on nothing. An encoder and a search need no known word."""
    if unknown > _MANY_UNKNOWN * total and not model.head and not model.searches:
        _warn(
            f"{name}: low coverage: {unknown:,} of {total:,} documents have no word that the model "
            "knows, so their labels are guesses; check their language, alphabet and column"
        )


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)
