"""What people type: labels, a speaker's filled sheets and keywords, read and checked by row."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.model.advice import some, warn
from cltc_lib.model.trained import Label, fingerprint
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import cell_entries
from cltc_lib.readers.documents import documents
from cltc_lib.readers.labels import cell_labels, label_key
from cltc_lib.readers.lines import Notes, quoted
from cltc_lib.readers.request import Columns, Request

NONE = "none"
"""The answer, and the class, of a document that fits no other."""

KEYWORD_COLUMNS = ("keywords", "keyword", "words", "word", "text")


class Spellings:
    """The names of some classes, in whatever way they are typed."""

    def __init__(self, classes: Sequence[Label]) -> None:
        self._classes = tuple(classes)
        loose = {_parts([name]): str(name) for name in classes}
        exact = {(str(name),): str(name) for name in classes}
        self._names = loose | exact

    def respelt(self, labels: Sequence[Label]) -> tuple[str, ...]:
        """One document's true labels, spelt as the classes that they name. Others are kept.

        A file holds only strings, and may differ in case or have cut a name at its comma.
        """
        whole = self.named(*labels)
        if whole:
            return (whole,)
        return tuple(dict.fromkeys(self.named(label) or str(label) for label in labels))

    def named(self, *labels: Label) -> str | None:
        """The one class that these labels name together, if there is one."""
        if len(labels) == 1 and labels[0] in self._classes:
            # Python takes 1 and 1.0 for equal; it is the class's own spelling that is wanted.
            return str(self._classes[self._classes.index(labels[0])])
        return self._names.get(_parts(labels))


def as_typed(label: Label) -> str:
    """A label as it would stand in a cell. pandas turns the class 1 into 1.0 beside a gap."""
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def _parts(labels: Sequence[Label]) -> tuple[str, ...]:
    """The labels as a file's cell would give them, without their differences of spelling."""
    return tuple(label_key(part) for label in labels for part in cell_labels(as_typed(label)))


def extra_choices(classes: Sequence[Label]) -> tuple[str, ...]:
    """What a speaker may answer besides the classes: ``none``, unless a class has that name."""
    return () if Spellings(classes).named(NONE) else (NONE,)


def offered(classes: Sequence[Label]) -> tuple[str, ...]:
    """All that a speaker may answer."""
    return tuple(str(name) for name in classes) + extra_choices(classes)


class TypedRow(NamedTuple):
    """A row of a sheet of answers. One that was left blank has no labels."""

    place: str
    id: str
    text: str
    labels: tuple[str, ...]


class Sheet(NamedTuple):
    """A sheet of answers, from a file or from Python."""

    name: str
    rows: Sequence[TypedRow]
    label_first: bool
    """Whether the labels stand before the texts, as in predictions and never in questions."""


@dataclass(frozen=True)
class _SheetRequest(Request):
    """A request that keeps the columns it finds, since their order tells what wrote the sheet."""

    found: list[Columns] = field(default_factory=list)

    def columns(self, place: str, names: list[str], top: Sequence[Sequence[object]]) -> Columns:
        self.found.append(super().columns(place, names, top))
        return self.found[-1]


def read_answers(paths: Iterable[Path], language: str | None, encoding: str = "utf-8") -> Corpus:
    """The rows of some files, answered or not, as :func:`sheet_rows` gives them."""
    return sheet_rows([_sheet_in(path, encoding) for path in dict.fromkeys(paths)], language)


def _sheet_in(path: Path, encoding: str = "utf-8") -> Sheet:
    """The sheet of answers in a file."""
    notes = Notes(path)
    request = Request(
        path, labelled=True, text_column=None, label_column=None, encoding=encoding, notes=notes
    )
    return requested_sheet(request, str(path))


def requested_sheet(request: Request, name: str) -> Sheet:
    """The sheet of answers in a file or a frame."""
    watched = _SheetRequest(**vars(replace(request, from_speaker=True)))
    rows = [
        TypedRow(row.place, row.id or "", row.text, cell_labels(row.label or ""))
        for row in documents(watched)
    ]
    request.notes.warn()
    label_first = any(x.label is not None and x.label < x.text for x in watched.found)
    return Sheet(name, rows, label_first)


def sheet_rows(sheets: Sequence[Sheet], language: str | None) -> Corpus:
    """All the rows of some sheets, as typed. A row's id says where it stands, and its group on
    which sheet. The ``columns`` hold its own ``id``, and its sheet's ``label_first``."""
    for sheet in sheets:
        if not any(row.labels for row in sheet.rows):
            warn(f"{sheet.name}: no row is answered; fill in its label column")
    pairs = [(sheet, row) for sheet in sheets for row in sheet.rows]
    return Corpus(
        texts=[row.text for _, row in pairs],
        labels=[row.labels for _, row in pairs],
        language=language,
        ids=[f"{x.name}, {row.place}" + (f" (id {row.id})" if row.id else "") for x, row in pairs],
        groups=[sheet.name for sheet, _ in pairs],
        columns={
            "id": [row.id for _, row in pairs],
            "label_first": ["yes" if sheet.label_first else "" for sheet, _ in pairs],
        },
    )


def each_sheet(rows: Corpus) -> Iterator[tuple[str, Corpus]]:
    """The name and the rows of each sheet of :func:`sheet_rows`."""
    for name in dict.fromkeys(rows.groups):
        yield name, rows.take([each == name for each in rows.groups])


def with_blanks_as_none(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The labels of a multi-label audit sheet, whose speaker may have left "no label" blank.

    Leaving such rows out would inflate every share. If the sheet never says ``none``, a blank
    above the last answer is therefore taken to mean it.

    >>> with_blanks_as_none([(), ("food",), ()])
    [('none',), ('food',), ()]
    """
    if any(label_key(label) == NONE for row in rows for label in row):
        return rows
    last = max((i for i, row in enumerate(rows) if row), default=0)
    return [row or (NONE,) for row in rows[:last]] + rows[last:]


def settled(answers: Corpus, classes: Sequence[Label], multilabel: bool) -> Corpus:
    """Each answered text once, its labels spelt as the classes are. A faulty row is refused.

    For a multi-label model, ``none`` becomes no label at all.
    """
    answers = answers.take([len(typed) > 0 for typed in answers.labels])
    choices, extra = offered(classes), extra_choices(classes)
    spellings = Spellings([*classes, *extra])
    labels = [tuple(sorted(spellings.respelt(typed))) for typed in answers.labels]
    first_row: dict[str, int] = {}
    for row, given in enumerate(labels):
        place, words = answers.ids[row], answers.tokens[row]
        for label in given:
            if label not in choices:
                raise InputError(
                    f"{place}: {quoted(label)} is not one of {some(choices, 12)}; correct it, "
                    "or check that the sheet was made for this model"
                )
        may_be_several = multilabel and set(given).isdisjoint(extra)
        if len(given) > 1 and not may_be_several:
            raise InputError(f"{place}: has the labels {some(given)}; give only one of them")
        if not words:
            warn(f"{place}: has a label but no words, and was left out")
            continue
        first = first_row.setdefault(fingerprint(words), row)
        if labels[first] != given:
            raise InputError(
                f"{place}: says {some(given)}, but {answers.ids[first]} says "
                f"{some(labels[first])} of the same text; correct one of them, or clear its label"
            )
    if multilabel:
        labels = [() if given == extra else given for given in labels]
    return answers.with_labels(labels).take(list(first_row.values()))


def read_keywords(path: Path, language: str | None, encoding: str = "utf-8") -> Corpus:
    """The :func:`keyword_documents` of a sheet with the columns ``class`` and ``keywords``."""
    sheet = read_corpus(
        path, language=language, labelled=True, text_column=KEYWORD_COLUMNS, encoding=encoding
    )
    return keyword_documents(sheet, path)


def keyword_documents(sheet: Corpus, name: object) -> Corpus:
    """One labelled document for each keyword or phrase. A text of ``sheet`` may list several."""
    pairs = dict.fromkeys(
        (keyword, label)
        for cell, labels in zip(sheet.texts, sheet.labels, strict=True)
        for keyword in cell_entries(cell, sheet.language)
        for label in labels
    )
    keywords = [keyword for keyword, _ in pairs]
    corpus = Corpus(keywords, [(label,) for _, label in pairs], sheet.language)
    bare = sorted(set(sheet.classes) - set(corpus.classes))
    if bare:
        raise InputError(f"{name}: no keywords for {some(bare)}; give some, or remove the class")
    return corpus
