"""Plain Python values, pandas objects and paths, turned into corpora, labels and dictionaries."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from cltc_lib.model.answers import keyword_documents, read_answers, read_keywords
from cltc_lib.model.labels import Label
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import cell_entries, read_dictionary
from cltc_lib.readers.word_columns import named_columns


def as_corpus(texts: Any, language: str | None, labelled: bool | None = False) -> Corpus:
    """Documents from a file, a corpus or strings. A missing value is an empty document."""
    if isinstance(texts, str | PathLike):
        if isinstance(texts, str) and not _exists(texts):
            raise InputError(f"{texts[:60]!r} is no file; to pass one text, put it in a list")
        return read_corpus(Path(texts), language=language, labelled=labelled)
    if isinstance(texts, Corpus):
        return Corpus(texts.texts, texts.labels, language, texts.ids)
    if isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1 or not np.iterable(texts):
        raise InputError('give one string for each document, such as a list or frame["text"]')
    documents = ["" if _missing(text) else text for text in texts]
    for number, text in enumerate(documents, 1):
        if not isinstance(text, str):
            raise InputError(f"document {number} is of type {type(text).__name__}, not a string")
    return Corpus(documents, language=language)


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
    rows = [list(row) if _is_collection(row) else [row] for row in given]
    if _is_indicator(rows):
        width = len(rows[0])
        classes = tuple(map(_plain, columns if len(columns) == width else range(width)))
        return Labels([tuple(compress(classes, row)) for row in rows], classes, True)
    labels = [tuple(_plain(label) for label in row if not _missing(label)) for row in rows]
    found = set(chain.from_iterable(labels))
    if len({isinstance(label, str) for label in found}) > 1:
        raise InputError("the labels mix strings and numbers; use one kind")
    return Labels(labels, tuple(sorted(found)), any(map(_is_collection, given)))


def as_answers(answers: Any, language: str | None) -> Corpus:
    """A speaker's answers from sheets, a frame with ``text`` and ``label``, a mapping or pairs."""
    if isinstance(answers, str | PathLike):
        answers = [answers]
    if isinstance(answers, pd.DataFrame):
        if not {"text", "label"} <= set(answers.columns):
            raise InputError("a frame of answers needs the columns text and label")
        answers = zip(answers["text"], answers["label"], strict=True)
    elif isinstance(answers, Corpus):
        answers = zip(answers.texts, answers.labels, strict=False)
    elif isinstance(answers, Mapping | pd.Series):
        answers = answers.items()
    given = list(answers) if np.iterable(answers) else [answers]
    if all(isinstance(each, str | PathLike) for each in given):
        return read_answers(map(Path, given), language)
    if not all(isinstance(each, tuple | list) and len(each) == 2 for each in given):
        raise InputError("give the answers as files, a frame, a dict, or (text, label) pairs")
    cells = [label if _is_collection(label) else [label] for _, label in given]
    labels = [tuple(_plain(x) for x in cell if not _missing(x)) for cell in cells]
    texts = as_corpus([text for text, _ in given], language).texts
    places = [f"answers, row {number}" for number in range(1, len(given) + 1)]
    typed = [tuple(str(x).removesuffix(".0" * isinstance(x, float)) for x in row) for row in labels]
    return Corpus(texts, typed, language, places).take(np.flatnonzero([*map(len, labels)]))


def as_keywords(keywords: Any, language: str | None) -> Corpus:
    """Labelled documents from a sheet of keywords, or a mapping from each class to its own."""
    if isinstance(keywords, str | PathLike):
        return read_keywords(Path(keywords), language)
    if not isinstance(keywords, Mapping):
        raise InputError("give the keywords as a file, or a dict from each class to its words")
    cells = [";".join(map(str, x)) if _is_collection(x) else str(x) for x in keywords.values()]
    sheet = Corpus(cells, [(str(label),) for label in keywords], language)
    return keyword_documents(sheet, "keywords")


def as_dictionary(entries: Any, source_language: str | None, language: str | None) -> Dictionary:
    """A dictionary from a file, a mapping to one or more translations, or pairs or triples."""
    if isinstance(entries, str | PathLike):
        return read_dictionary(
            Path(entries), source_language=source_language, target_language=language
        )
    if isinstance(entries, Dictionary):
        weighted = zip(entries.pairs(), entries.weights.data, strict=True)
        entries = [(*pair, weight) for pair, weight in weighted]
    elif isinstance(entries, pd.DataFrame):
        entries = _frame_entries(entries)
    elif isinstance(entries, Mapping | pd.Series):
        entries = [
            (word, translation)
            for word, value in entries.items()
            for translation in (value if _is_collection(value) else [value])
        ]
    elif not np.iterable(entries):
        raise InputError("give a dictionary: a file, a dict, or (source, target) pairs")
    pairs, weights = [], []
    for source, target, weight in map(_entry, entries):
        for pair in product(cell_entries(source, source_language), cell_entries(target, language)):
            pairs.append(pair)
            weights.append(weight)
    if not pairs:
        raise InputError("the dictionary has no pairs")
    return Dictionary.from_pairs(pairs, weights)


def _frame_entries(frame: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """The rows of a frame, by the names of its columns as in a file, or else by their order."""
    source, targets, weight = named_columns([str(name).strip() for name in frame.columns])
    if not (source and targets):
        if frame.shape[1] < 2:
            raise InputError("the dictionary needs two columns: source and target")
        source, targets = [0], [1]
        weight = [2] if frame.shape[1] > 2 and frame.dtypes.iloc[2].kind in "if" else []
    for target in targets:
        yield from frame.iloc[:, [source[0], target, *weight[:1]]].itertuples(False, None)


def _entry(entry: Any) -> tuple[str, str, float]:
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


def _is_indicator(rows: list[list[Any]]) -> bool:
    widths = set(map(len, rows))
    binary = (not _missing(cell) and cell in (0, 1) for row in rows for cell in row)
    return len(widths) == 1 and widths.pop() > 1 and all(binary)


def _plain(label: Any) -> Label:
    label = label.item() if isinstance(label, np.generic) else label
    if not isinstance(label, str | int | float):
        raise InputError(f"a label must be a string or a number, not {label!r}")
    return label
