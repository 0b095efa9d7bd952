"""Reading a corpus: CSV, TSV, JSON, xlsx, one text a line, or a folder for each class."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.readers import one_hot
from cltc_lib.readers.checks import note_misread
from cltc_lib.readers.documents import Document, documents
from cltc_lib.readers.labels import Labels, cell_labels, note_joined, one_spelling, settled
from cltc_lib.readers.lines import Notes, quoted
from cltc_lib.readers.request import Request
from cltc_lib.text import language_code

_BATCH_CHARACTERS = 1_000_000
_TOP = 200  # documents from which one-hot labels are told from the classes 0 and 1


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
) -> Corpus:
    """Every document of a file or folder, in order.

    Labels are required if ``labelled`` is True, ignored if it is False, and otherwise read if
    they are there. A document whose label cell is empty has no labels. Labels that differ only in
    case or a final full stop take their commonest spelling, with a warning. A
    ``label_separator``, such as ``"#"`` or ``"space"``, takes the place of ``|``, ``;`` and ``,``.
    """
    language_code(language)
    request = Request(
        Path(path),
        labelled,
        text_column,
        label_column,
        encoding,
        Notes(path),
        label_separator,
        guess_labels,
        column_flag,
    )
    found = list(_checked(request))
    corpus = _corpus(found, language)
    if corpus.labels:
        if label_separator:
            corpus = replace(corpus, labels=one_spelling(corpus.labels, request.notes))
        else:
            cells = [str(document.label) for document, _ in found]
            corpus = replace(corpus, labels=settled(corpus.labels, cells, request.notes))
            note_joined(corpus.classes, request.notes)
    request.notes.warn()
    return corpus


def read_corpora(paths: Iterable[str | Path], **options: Any) -> Corpus:
    """The documents of several files as one corpus. The options are those of :func:`read_corpus`.

    Where only some files have ids, the others' documents are known by file and row number.
    """
    parts = [(path, read_corpus(path, **options)) for path in paths]
    if len(parts) == 1:
        return parts[0][1]
    texts = [text for _, part in parts for text in part.texts]
    labels: list[Labels] = []
    ids: list[str] = []
    if any(part.labels for _, part in parts):
        notes = Notes(", ".join(str(path) for path, _ in parts))
        labels = [row for _, part in parts for row in part.labels or [()] * len(part)]
        labels = one_spelling(labels, notes)
        notes.warn()
    if any(part.ids for _, part in parts):
        for path, part in parts:
            ids += part.ids or [f"{Path(path).name}:{i + 1}" for i in range(len(part))]
    return Corpus(texts, labels or (), options.get("language"), ids or ())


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
) -> Iterator[Corpus]:
    """The documents of :func:`read_corpus`, ``batch`` at a time, so that memory stays flat.

    Labels are read from their own row alone, and keep its spelling.
    """
    language_code(language)
    request = Request(
        Path(path),
        labelled,
        text_column,
        label_column,
        encoding,
        Notes(path),
        label_separator,
        guess_labels,
        column_flag,
    )
    stream = _checked(request)
    classes: set[str] = set()
    while part := _next_batch(stream, batch):
        yield (corpus := _corpus(part, language))
        classes.update(corpus.classes if len(classes) < 10_000 else ())
    if not label_separator:
        note_joined(sorted(classes), request.notes)
    request.notes.warn()


def _next_batch(
    stream: Iterator[tuple[Document, Labels | None]], most: int
) -> list[tuple[Document, Labels | None]]:
    part, characters = [], 0
    for document, labels in stream:
        part.append((document, labels))
        characters += len(document.text)
        if len(part) == most or characters >= _BATCH_CHARACTERS:
            break
    return part


def _checked(request: Request) -> Iterator[tuple[Document, Labels | None]]:
    total = with_labels = with_text = 0
    for document in _without_vectors(request, documents(request)):
        total += 1
        with_text += bool(document.text)
        cell = document.label
        labels = None if cell is None else cell_labels(cell, request.label_separator)
        with_labels += bool(labels)
        note_misread(document.text, request.encoding, document.place, request.notes)
        if request.labelled and not labels:
            request.notes.add("documents have no label", document.place)
        yield document, labels
    if not total:
        raise InputError(f"{request.path}: no documents; check that it is the right file")
    if not with_text:
        request.notes.add("every text is empty", "check the column, or give --text-column")
    if request.labelled and not with_labels:
        raise InputError(f"{request.path}: no document has a label; fill in the label column")


def _without_vectors(request: Request, found: Iterator[Document]) -> Iterator[Document]:
    """The documents, each one-hot vector replaced by the positions of its ones."""
    if request.labelled is False:
        yield from found
        return
    top = list(islice(found, _TOP))
    vectors = [one_hot.vector(document.label) for document in top if document.label]
    # Among other cells, [0, 1] lists two classes; but no list of classes repeats one.
    is_one_hot = bool(vectors) and (
        all(vectors) or any(v and len(set(v)) < len(v) for v in vectors)
    )
    if not is_one_hot:
        yield from chain(top, found)
        return
    size = len(next(filter(None, vectors)))
    request.notes.add("one-hot labels were read as classes named by position", f"0 to {size - 1}")
    for document in chain(top, found):
        flags = one_hot.vector(document.label) or []
        if document.label and len(flags) != size:
            problem = f"{quoted(str(document.label))} is not one of the one-hot labels of {size}"
            cure = "write all labels in one way, best by name"
            raise InputError(f"{request.path}, {document.place}: {problem} places; {cure}")
        yield document._replace(label=[str(i) for i, ticked in enumerate(flags) if ticked])


def _corpus(part: list[tuple[Document, Labels | None]], language: str | None) -> Corpus:
    found, labels = zip(*part, strict=True)
    _, texts, _, ids = zip(*found, strict=True)
    return Corpus(
        list(texts),
        [names or () for names in labels] if set(labels) != {None} else (),
        language,
        [name or "" for name in ids] if set(ids) != {None} else (),
    )
