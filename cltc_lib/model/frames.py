"""Data frames, read by the readers of files, so that a table means the same in both."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.model.answers import Sheet, as_typed, requested_sheet
from cltc_lib.readers.corpora import requested_corpus
from cltc_lib.readers.dictionaries import table_dictionary
from cltc_lib.readers.lines import Notes
from cltc_lib.readers.request import Request, find
from cltc_lib.readers.tables import Row, starts_with_hashtags

_NAME = "the frame"


def column(frame: pd.DataFrame, names: Sequence[str] = ("text",)) -> pd.Series:
    """The first of these columns that the frame has, in any letter case."""
    found = find([str(name) for name in frame.columns], names)
    if found is None:
        raise InputError(f"the frame needs a column named {names[0]}")
    return frame.iloc[:, found]


def without_hashtags(texts: Any) -> Any:
    """A frame without the second header that pandas took for its first row; or anything else."""
    if not isinstance(texts, pd.DataFrame):
        return texts
    notes = Notes(_NAME)
    has_hashtags = starts_with_hashtags([row.cells for row in _table(texts.head(2))[1:]], notes)
    notes.warn()
    return texts.iloc[1:] if has_hashtags else texts


def request(
    frame: pd.DataFrame, text_column: tuple[str, ...] = ("text",), **options: Any
) -> Request:
    """The request for a frame's documents. The ``options`` are its further fields."""
    column(frame, text_column)  # A file's message would name an option of the command.
    return Request(
        Path(_NAME),
        text_column=text_column,
        label_column=None,
        encoding="utf-8",
        notes=Notes(_NAME),
        table=_table(frame),
        **options,
    )


def corpus(frame: pd.DataFrame, language: str | None, **options: Any) -> Corpus:
    """The documents of a frame, with the ``options`` of :func:`request`."""
    return requested_corpus(request(frame, **options), language)


def sheet(name: str, frame: pd.DataFrame) -> Sheet:
    """A frame as a speaker's sheet of answers."""
    if "known_words" in frame.columns:
        raise InputError("the frame's label column holds a model's predictions, not answers")
    return requested_sheet(request(frame, labelled=True), name)


def dictionary(frame: pd.DataFrame, source: str | None, target: str | None) -> Dictionary:
    """The word list in a frame. A named index of words is its first column."""
    if frame.index.name is not None and not pd.api.types.is_numeric_dtype(frame.index):
        frame = frame.reset_index(drop=frame.index.name in frame.columns)
    if frame.shape[1] < 2:
        raise InputError("the dictionary needs two columns: source and target")
    return table_dictionary(_table(frame.map(_one_a_line)), source, target)


def _table(frame: pd.DataFrame) -> list[Row]:
    """The header and the rows, numbered as the lines of the file that the frame would make."""
    rows = [frame.columns, *frame.astype(object).itertuples(index=False, name=None)]
    return [Row(number, [_cell(value) for value in row]) for number, row in enumerate(rows, 1)]


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | np.ndarray)


def _cell(value: Any) -> str:
    if _is_list(value) or isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=_for_json)
    return "" if pd.isna(value) else as_typed(value).strip()


def _for_json(value: Any) -> Any:
    if isinstance(value, set):
        return sorted(value, key=str)
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _one_a_line(value: Any) -> Any:
    """A list of translations, as they would stand in one cell."""
    return "\n".join(sorted(map(_cell, value))) if _is_list(value) else value
