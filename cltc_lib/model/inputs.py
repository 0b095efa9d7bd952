"""Plain Python values, pandas objects and paths, turned into corpora, labels and dictionaries."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, compress, product
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.model import frames
from cltc_lib.model.answers import (
    KEYWORD_COLUMNS,
    NONE,
    Sheet,
    TypedRow,
    as_typed,
    keyword_documents,
    read_answers,
    read_keywords,
    sheet_rows,
)
from cltc_lib.model.class_names import name_documents, split_names
from cltc_lib.model.trained import Label
from cltc_lib.model.word_lists import Reader, special_word
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import cell_entries, read_dictionary
from cltc_lib.readers.labels import cell_labels, label_key, note_missing, one_spelling
from cltc_lib.readers.lines import Notes
from cltc_lib.readers.request import find


def as_corpus(
    texts: Any, language: str | None, labelled: bool | None = False, **options: Any
) -> Corpus:
    """Documents from a file, a frame, a corpus or strings. A missing value is an empty document.

    If ``labelled`` is None, a file's labels are read only if they are clearly meant as the truth.
    The ``options`` go to the reader of a file.
    """
    if isinstance(texts, pd.DataFrame):
        if labelled:
            return frames.corpus(texts, language, labelled=True, **options)
        texts = frames.column(texts)
    if isinstance(texts, str | PathLike):
        if isinstance(texts, str) and not _exists(texts):
            raise InputError(f"{texts[:60]!r} is no file; to pass one text, put it in a list")
        guess = labelled is not None
        return read_corpus(
            Path(texts), language=language, labelled=labelled, guess_labels=guess, **options
        )
    if isinstance(texts, Corpus):
        return Corpus(texts.texts, texts.labels, language, texts.ids, columns=texts.columns)
    if isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1 or not np.iterable(texts):
        raise InputError("give one string for each document, such as a list or a series")
    strings = ["" if _missing(text) else text for text in texts]
    for number, text in enumerate(strings, 1):
        if not isinstance(text, str):
            raise InputError(f"document {number} is of type {type(text).__name__}, not a string")
    return Corpus(strings, language=language)


def as_table(texts: Any, language: str | None, labelled: bool | None = False) -> Corpus:
    """:func:`as_corpus` with the other columns of a file, or of a frame that has one named text."""
    if not isinstance(texts, pd.DataFrame):
        return as_corpus(texts, language, labelled, other_columns=True)
    if labelled is None and len(texts):
        return frames.corpus(texts, language, labelled=None, guess_labels=False, other_columns=True)
    names = [str(name) for name in texts.columns]
    text, identifier = find(names, ["text"]), find(names, ["id"])
    cells = texts.astype(str).where(texts.notna(), "").to_numpy().T.tolist()
    return Corpus(
        as_corpus(texts, language).texts,
        language=language,
        ids=() if identifier is None else cells[identifier],
        columns={name: cells[i] for i, name in enumerate(names) if i not in (text, identifier)},
    )


class Labels(NamedTuple):
    """The labels of each document, all classes in order, and whether their form was multi-label."""

    rows: Sequence[tuple[Label, ...]]
    classes: tuple[Label, ...]
    multilabel: bool


def as_labels(y: Any, size: int, columns: Sequence[Label] = ()) -> Labels:
    """The labels of ``size`` documents: for each, one label, a collection, or zeros and ones.

    A matrix's classes are its own column names, or else ``columns``, or else its column numbers.
    """
    if isinstance(y, pd.DataFrame):
        y, columns = y.to_numpy(), list(y.columns)
    elif sparse.issparse(y):
        y = y.toarray()
    if isinstance(y, np.ndarray) and y.shape[1:] == (1,):
        y = y.ravel()
    if isinstance(y, Mapping) or not _is_collection(y):
        raise InputError("give one label, or one list of labels, for each document")
    given = list(y)
    if len(given) != size:
        raise InputError(f"there are {size} documents but {len(given)} labels")
    cells = [_as_list(each) for each in given]
    if _is_indicator(cells):
        width = len(cells[0])
        names = columns if len(columns) == width else range(width)
        classes = tuple(_plain(name) for name in names)
        rows = [tuple(compress(classes, flags)) for flags in cells]
        return Labels(rows, classes, multilabel=True)
    rows = [_labels_in(cell) for cell in cells]
    found = set(chain.from_iterable(rows))
    if _mixes_strings_and_numbers(found - {NONE}):  # A model of numbered classes can learn `none`.
        raise InputError("the labels mix strings and numbers; use one kind")
    all_lists = all(_is_collection(each) or _missing(each) for each in given)
    numbers_first = sorted(found, key=lambda label: (isinstance(label, str), label))
    return Labels(rows, tuple(numbers_first), multilabel=all_lists)


def in_one_spelling(labels: Labels) -> Labels:
    """Labels to train on: as in a file, those that differ by a space or a capital are joined."""
    if not all(isinstance(label, str) for label in labels.classes):
        return labels
    notes = Notes("the labels")
    rows = one_spelling([cell_labels([str(label) for label in row]) for row in labels.rows], notes)
    usual = {label_key(name): name for name in chain.from_iterable(rows)}
    classes = list(
        dict.fromkeys(usual.get(label_key(str(name)), str(name)) for name in labels.classes)
    )
    if list(labels.classes) == sorted(labels.classes):  # Otherwise a matrix gave their order.
        classes.sort()
    note_missing(classes, notes)
    notes.warn()
    return Labels(rows, tuple(classes), labels.multilabel)


def as_answers(answers: Any, language: str | None) -> Corpus:
    """The rows of a speaker's sheets, blank ones too: from files, frames, a mapping or pairs."""
    if isinstance(answers, str | PathLike | pd.DataFrame):
        answers = [answers]
    elif isinstance(answers, Corpus):
        answers = zip(answers.texts, answers.labels, strict=False)
    elif isinstance(answers, Mapping | pd.Series):
        answers = answers.items()
    given = list(answers) if np.iterable(answers) else [answers]
    if all(isinstance(each, str | PathLike) for each in given):
        return read_answers([Path(each) for each in given], language)
    if all(isinstance(each, pd.DataFrame) for each in given):
        names = ["answers"] if len(given) == 1 else [f"answers {i + 1}" for i in range(len(given))]
        return sheet_rows(list(map(frames.sheet, names, given)), language)
    if not all(isinstance(each, tuple | list) and len(each) == 2 for each in given):
        raise InputError("give the answers as files, frames, a dict, or (text, label) pairs")
    texts = as_corpus([text for text, _ in given], language).texts
    labels = [tuple(as_typed(label) for label in _labels_in(cell)) for _, cell in given]
    rows = [TypedRow(f"row {i + 1}", "", texts[i], labels[i]) for i in range(len(given))]
    return sheet_rows([Sheet("answers", rows, label_first=False)], language)


def as_keywords(keywords: Any, language: str | None) -> Corpus:
    """Labelled documents from a table of keywords, or a mapping from each class to its own."""
    if isinstance(keywords, str | PathLike):
        return read_keywords(Path(keywords), language)
    if isinstance(keywords, pd.DataFrame):
        sheet = frames.corpus(keywords, language, labelled=True, text_column=KEYWORD_COLUMNS)
    elif isinstance(keywords, Mapping | pd.Series):
        listed = [(str(label), _labels_in(words)) for label, words in keywords.items()]
        cells = [";".join(map(str, words)) for _, words in listed]
        sheet = Corpus(cells, [(label,) for label, _ in listed], language)
    else:
        raise InputError(
            "give the keywords as a file, a frame, or a dict from each class to its words"
        )
    return keyword_documents(sheet, "keywords")


def as_names(classes: Any, language: str | None) -> Corpus:
    """Labelled documents from the classes' names: a list, or one string as on the command line."""
    names = split_names(classes) if isinstance(classes, str) else _as_list(classes)
    if isinstance(classes, Mapping) or not all(isinstance(name, str) for name in names):
        raise InputError('give the classes as a list of names, such as ["health", "sport"]')
    return name_documents(map(str, names), language)


def as_lists(dictionary: Any) -> list[Any]:
    """The word lists that a ``dictionary`` parameter holds: several only beside ``"public"``."""
    if isinstance(dictionary, list | tuple) and any(map(special_word, dictionary)):
        return list(dictionary)
    return [] if dictionary is None else [dictionary]


def as_readers(lists: Sequence[Any]) -> dict[str, Reader]:
    """What reads each word list, by name. It may be read twice, so an iterator is kept."""
    readers: dict[str, Reader] = {}
    for number, entries in enumerate(lists, 1):
        name = "dictionary" if len(lists) == 1 else f"dictionary {number}"
        kept = list(entries) if isinstance(entries, Iterator) else entries
        readers[name] = partial(as_dictionary, kept)
    return readers


def as_dictionary(entries: Any, source_language: str | None, language: str | None) -> Dictionary:
    """A dictionary from a file, a frame, a mapping to translations, or pairs or triples."""
    if isinstance(entries, str | PathLike):
        return read_dictionary(
            Path(entries), source_language=source_language, target_language=language
        )
    if isinstance(entries, pd.Series) and None not in (entries.name, entries.index.name):
        entries = entries.to_frame()  # Its two names may say which language is which.
    if isinstance(entries, pd.DataFrame):
        return frames.dictionary(entries, source_language, language)
    if isinstance(entries, Dictionary):
        weighted = zip(entries.pairs(), entries.weights.data, strict=True)
        entries = [(*pair, weight) for pair, weight in weighted]
    elif isinstance(entries, Mapping | pd.Series):
        entries = [(word, each) for word, value in entries.items() for each in _as_list(value)]
    elif not np.iterable(entries):
        raise InputError("give a dictionary: a file, a dict, or (source, target) pairs")
    pairs, weights = [], []
    for entry in entries:
        source, target, weight = _checked_entry(entry)
        for pair in product(cell_entries(source, source_language), cell_entries(target, language)):
            pairs.append(pair)
            weights.append(weight)
    if not pairs:
        raise InputError("the dictionary has no pairs")
    return Dictionary.from_pairs(pairs, weights)


def as_array(classes: Sequence[Label]) -> np.ndarray:
    """The classes as an array, without NumPy's turning numbers into strings beside ``none``."""
    return np.array(classes, dtype=object if _mixes_strings_and_numbers(classes) else None)


def _checked_entry(entry: Any) -> tuple[str, str, float]:
    parts = list(entry) if _is_collection(entry) else []
    words = ["" if _missing(word) else word for word in parts[:2]]
    weight = parts[2] if len(parts) == 3 else 1.0
    if len(parts) not in (2, 3) or not all(isinstance(word, str) for word in words):
        raise InputError(
            f"the dictionary entry {entry!r} is not a (source, target) pair of strings"
        )
    if not (isinstance(weight, int | float | np.number) and 0 < float(weight) < math.inf):
        raise InputError(f"the dictionary entry {entry!r} needs a positive weight, or none")
    return words[0], words[1], float(weight)


def _exists(name: str) -> bool:
    try:
        return bool(name) and Path(name).exists()
    except OSError:  # Too long for a file name.
        return False


def _missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is pd.NA or (isinstance(value, float) and math.isnan(value))


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _as_list(value: Any) -> list[Any]:
    """The items of a collection, or else the one value."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)  # A set's own order changes from run to run.
    return list(value) if _is_collection(value) else [value]


def _labels_in(cell: Any) -> tuple[Label, ...]:
    return tuple(_plain(label) for label in _as_list(cell) if not _missing(label))


def _is_indicator(rows: list[list[Any]]) -> bool:
    """Whether the rows are a matrix of zeros and ones, with at least two columns."""
    widths = {len(row) for row in rows}
    if len(widths) != 1 or min(widths) < 2:
        return False
    return all(not _missing(cell) and cell in (0, 1) for row in rows for cell in row)


def _mixes_strings_and_numbers(labels: Iterable[Label]) -> bool:
    return len({isinstance(label, str) for label in labels}) > 1


def _plain(label: Any) -> Label:
    label = label.item() if isinstance(label, np.generic) else label
    if not isinstance(label, str | int | float):
        raise InputError(f"a label must be a string or a number, not {label!r}")
    return label
