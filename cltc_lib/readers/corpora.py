"""Reading a corpus: CSV, TSV, JSON, xlsx, one text a line, or a folder for each class."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from cltc_lib.corpus import Corpus, is_multilabel
from cltc_lib.errors import InputError
from cltc_lib.readers.documents import Document, documents
from cltc_lib.readers.labels import (
    Labels,
    cell_labels,
    note_joined,
    note_missing,
    one_hot_vector,
    one_spelling,
    with_names_uncut,
)
from cltc_lib.readers.lines import Notes, quoted
from cltc_lib.readers.request import Request
from cltc_lib.text import language_code

_BATCH_CHARACTERS = 1_000_000  # The tokens of a text take many times its own memory.
_ONE_HOT_SAMPLE = 200  # Documents from which one-hot labels are told from the classes 0 and 1.
_CLASSES_REMEMBERED = 10_000  # Keeps the memory flat if the label column holds something else.
_NO_LABEL = "documents have no label"

# A question mark before a letter, but not in a web address; two words of them; or U+FFFD.
_LOST_LETTER = re.compile(r"\?[a-z]++(?![\w-]*=)|\?\? \?\?|\ufffd")
_SHARE_WITH_LOST_LETTERS = 0.1  # In fewer documents than this, it is hasty typing.


class _Entry(NamedTuple):
    document: Document
    labels: Labels | None
    """None if the file gives no labels."""


def read_corpus(
    path: str | Path,
    *,
    language: str | None = None,
    labelled: bool | None = None,
    text_column: str | tuple[str, ...] | None = None,
    label_column: str | None = None,
    encoding: str = "utf-8",
    label_separator: str | None = None,
    guess_labels: bool = True,
    column_flag: str = "--text-column",
    multilabel: bool | None = None,
    other_columns: bool = False,
) -> Corpus:
    """Every document of a file or folder, in order.

    Labels are required if ``labelled`` is True, ignored if it is False, and otherwise read if
    they are there. A document whose label cell is empty has no labels. Labels that differ only in
    case or a final full stop take their commonest spelling, with a warning. A
    ``label_separator``, such as ``"#"`` or ``"space"``, takes the place of ``|``, ``;`` and ``,``.

    Without ``guess_labels``, only a column that is clearly meant as the truth gives labels:
    ``label_column``, or one headed ``label`` or ``true label``, but not ``category``. The
    predictions in a table that ``cltc`` wrote are never labels.

    ``text_column`` may be several names, of which the first that is found serves. If none is, the
    error tells the user to give the option ``column_flag``.

    A required label that is missing draws a warning, unless the task is ``multilabel``; by default
    the labels decide that. ``other_columns`` keeps the rest of each row as ``Corpus.columns``.
    """
    language_code(language)  # A wrong code is refused before any reading.
    notes = Notes(path)
    request = Request(
        path=Path(path),
        labelled=labelled,
        text_column=text_column,
        label_column=label_column,
        encoding=encoding,
        notes=notes,
        label_separator=label_separator,
        guess_labels=guess_labels,
        column_flag=column_flag,
        multilabel=multilabel,
        other_columns=other_columns,
    )
    return requested_corpus(request, language)


def requested_corpus(request: Request, language: str | None) -> Corpus:
    """:func:`read_corpus`, with its options gathered."""
    notes, label_separator = request.notes, request.label_separator
    entries = list(_entries(request))
    corpus = _corpus(entries, language)
    if corpus.labels:
        labels = corpus.labels
        if not label_separator:
            typed = [str(entry.document.label) for entry in entries]
            labels = with_names_uncut(labels, typed, notes)
        corpus = corpus.with_labels(one_spelling(labels, notes))
    if not label_separator:
        note_joined(corpus.classes, notes)
    note_missing(corpus.classes, notes)
    notes.warn()
    return corpus


def read_corpora(paths: Iterable[str | Path], **options: Any) -> Corpus:
    """The documents of several files as one corpus. The options are those of :func:`read_corpus`.

    Where only some files have ids, the others' documents are known by file and row number.
    """
    paths = list(paths)
    parts = [read_corpus(path, **options) for path in paths]
    if len(parts) == 1:
        return parts[0]
    texts = [text for part in parts for text in part.texts]
    labels: list[Labels] = []
    if any(part.labels for part in parts):
        for part in parts:
            labels += part.labels or [()] * len(part)
        notes = Notes(", ".join(map(str, paths)))
        labels = one_spelling(labels, notes)
        notes.warn()
    ids: list[str] = []
    if any(part.ids for part in parts):
        for path, part in zip(paths, parts, strict=True):
            ids += part.ids or [f"{Path(path).name}:{i + 1}" for i in range(len(part))]
    return Corpus(texts, labels=labels or (), language=options.get("language"), ids=ids or ())


def iter_corpus(
    path: str | Path,
    *,
    language: str | None = None,
    labelled: bool | None = None,
    text_column: str | tuple[str, ...] | None = None,
    label_column: str | None = None,
    encoding: str = "utf-8",
    batch: int = 1000,
    label_separator: str | None = None,
    guess_labels: bool = True,
    column_flag: str = "--text-column",
    multilabel: bool | None = None,
    other_columns: bool = False,
) -> Iterator[Corpus]:
    """The documents of :func:`read_corpus`, a batch at a time, so that memory stays flat.

    A batch ends at ``batch`` documents, or sooner if it has reached a million characters. Labels
    are read from their own row alone, and keep its spelling.
    """
    language_code(language)
    notes = Notes(path)
    request = Request(
        path=Path(path),
        labelled=labelled,
        text_column=text_column,
        label_column=label_column,
        encoding=encoding,
        notes=notes,
        label_separator=label_separator,
        guess_labels=guess_labels,
        column_flag=column_flag,
        multilabel=multilabel,
        other_columns=other_columns,
    )
    entries = _entries(request)
    classes: set[str] = set()
    while part := _next_batch(entries, batch):
        corpus = _corpus(part, language)
        yield corpus
        if len(classes) < _CLASSES_REMEMBERED:
            classes.update(corpus.classes)
    if not label_separator:
        note_joined(sorted(classes), notes)
    note_missing(sorted(classes), notes)
    notes.warn()


def _next_batch(entries: Iterator[_Entry], most: int) -> list[_Entry]:
    batch = []
    characters = 0
    for entry in islice(entries, most):
        batch.append(entry)
        characters += len(entry.document.text)
        if characters >= _BATCH_CHARACTERS:
            break
    return batch


def _entries(request: Request) -> Iterator[_Entry]:
    """Each document with its labels. At the end, what is amiss with the whole file is told."""
    notes = request.notes
    total = with_labels = with_several = with_text = with_lost_letters = 0
    found = documents(request)
    if request.labelled is not False:
        found = _with_one_hot_named(found, notes)
    for document in found:
        labels = None
        if document.label is not None:
            labels = cell_labels(document.label, request.label_separator)
        total += 1
        if labels:
            with_labels += 1
            with_several += len(labels) > 1
        elif request.labelled:
            notes.add(_NO_LABEL, document.place)
        with_text += bool(document.text)
        with_lost_letters += _has_lost_letters(document.text)
        yield _Entry(document, labels)

    if not total:
        raise InputError(f"{request.path}: no documents; check that it is the right file")
    if request.labelled and not with_labels:
        raise InputError(f"{request.path}: no document has a label; fill in the label column")
    multilabel = request.multilabel
    if multilabel is None:
        multilabel = is_multilabel(with_several, with_labels)
    if multilabel:  # To belong to no class is then normal.
        notes.forget(_NO_LABEL)
    if not with_text:
        notes.add("every text is empty", f"check the column, or give {request.column_flag}")
    if with_lost_letters > _SHARE_WITH_LOST_LETTERS * total:
        kind = "saving seems to have turned letters into ?; save the original again as UTF-8"
        notes.add(kind, f"{with_lost_letters:,} of {total:,} documents")


def _has_lost_letters(text: str) -> bool:
    # The first two tests only spare most texts the slower search.
    return ("?" in text or "\ufffd" in text) and _LOST_LETTER.search(text) is not None


def _with_one_hot_named(found: Iterator[Document], notes: Notes) -> Iterator[Document]:
    """The documents, each one-hot vector replaced by the positions of its ones."""
    top = list(islice(found, _ONE_HOT_SAMPLE))
    cells = [document.label for document in top if document.label]
    vectors = [vector for vector in map(one_hot_vector, cells) if vector]
    # Among other cells, [0, 1] lists two classes; but no list of classes repeats one.
    repeats_a_flag = any(len(set(vector)) < len(vector) for vector in vectors)
    if not vectors or (len(vectors) < len(cells) and not repeats_a_flag):
        yield from chain(top, found)
        return
    size = len(vectors[0])
    notes.add("one-hot labels were read as classes named by position", f"0 to {size - 1}")
    for document in chain(top, found):
        flags = one_hot_vector(document.label) or []
        if document.label and len(flags) != size:
            problem = f"{quoted(str(document.label))} is not one of the one-hot labels of {size}"
            cure = "write all labels in one way, best by name"
            raise notes.fault(document.place, f"{problem} places; {cure}")
        yield document._replace(label=[str(i) for i, ticked in enumerate(flags) if ticked])


def _corpus(entries: list[_Entry], language: str | None) -> Corpus:
    has_labels = any(entry.labels is not None for entry in entries)
    has_ids = any(entry.document.id is not None for entry in entries)
    rows = [entry.document.others or {} for entry in entries]
    names = dict.fromkeys(chain.from_iterable(rows))
    return Corpus(
        [entry.document.text for entry in entries],
        labels=[entry.labels or () for entry in entries] if has_labels else (),
        language=language,
        ids=[entry.document.id or "" for entry in entries] if has_ids else (),
        columns={name: [row.get(name, "") for row in rows] for name in names},
    )
