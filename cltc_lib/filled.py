"""The columns of the tool's sheets, and whether a file holds a person's work.

Only a file's header and which of its cells are empty matter here, so it is read in whatever
encoding and with whatever delimiter it was saved, and nothing in it is an error.
"""

import csv
import hashlib
import re
import warnings
import zipfile
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cltc_lib import limits

QUESTION_COLUMNS = ["id", "text", "label"]
SEVERAL_LABELS = "Join several labels with | and write none for no label"
"""A last heading, over empty cells, on the questions of a multi-label model."""
WORD_COLUMNS = ["word", "translation", "class", "example"]
PREDICTION_COLUMNS = ["id", "label", "score", "known_words", "note"]
EXPLANATION_COLUMNS = ["id", "label", "score", "word", "weight", "translations", "note"]
COUNT_COLUMNS = ["group", "documents", "class", "count", "share", "estimate", "low", "high"]
EXTENSION_COLUMNS = ["source", "target", "weight"]

_TOP = 30  # lines by which the delimiter is told
_COMPUTED = re.compile(r"\.\d{4}")  # A weight with more decimals than a person types.
_BYTE_ORDER_MARKS = "\xef\xbb\xbf\xfe\xff"  # as Latin-1 reads them
_UNKNOWN = "data that cltc did not write, or that has been edited"


class Seal:
    """A digest of a table's texts. A workbook carries it, so that any later edit shows."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(self, row: Iterable[Any]) -> None:
        """Take in one row. Of a number only its presence counts, since saving may round it."""
        cells = [cell.strip() if isinstance(cell, str) else "#" for cell in row if cell is not None]
        self._hash.update("\t".join(cell for cell in cells if cell).encode() + b"\n")

    def digest(self) -> str:
        """The digest of the rows so far."""
        return self._hash.hexdigest()


def persons_work(path: Path, carried: Collection[str] = ()) -> str | None:
    """What would be lost with this file, in words; None if it may be replaced.

    Only what the tool can write again may be replaced: a model, a page, or a table as it was
    written. Anything else is somebody's work, since a word list or a corpus can take any shape.
    ``carried`` names the columns that the tool itself copies from the input into its predictions.
    """
    if not path.is_file() or path.stat().st_size == 0:
        return None
    with path.open("rb") as stream:
        start = stream.read(100)
    if start.startswith(b"PK\x03\x04"):
        # An archive that was cut short, such as a damaged model, is of no use to anyone.
        return _work_in_archive(path) if zipfile.is_zipfile(path) else None
    if start.lstrip().startswith(b"<!DOCTYPE html>"):
        return None
    with closing(_text_rows(path)) as rows:
        try:
            return _work_in_table(rows, carried)
        except csv.Error:
            return _UNKNOWN


def _work_in_archive(path: Path) -> str | None:
    """A model holds nobody's work. A workbook does, unless it is as the tool wrote it."""
    import openpyxl

    try:
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            archive = zipfile.ZipFile(stream)
            if "model.json" in archive.namelist():
                return None
            limits.check_unpacked_size(archive, limits.WORKBOOK_BYTES, path, "")
            book = openpyxl.load_workbook(stream, read_only=True, keep_links=False)
            tabs = [tab for tab in book.worksheets if tab.title != "choices"]
            seal = Seal()
            for tab in tabs:
                tab.reset_dimensions()  # Some programs declare too few rows.
                for row in tab.values:
                    seal.add(row)
            if seal.digest() == book.properties.identifier:
                return None
            rows = ([_shown(cell) for cell in row] for row in tabs[0].values)
            return _work_in_table(rows) or _UNKNOWN
    except Exception:  # openpyxl passes on whatever the zip and XML parsers raise.
        return _UNKNOWN


def _shown(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def _work_in_table(rows: Iterator[list[str]], carried: Collection[str] = ()) -> str | None:
    rows = (row for row in rows if any(row))
    header = next(rows, [])
    if header in (QUESTION_COLUMNS, [*QUESTION_COLUMNS, SEVERAL_LABELS]):
        return "answers" if any(any(row[2:]) for row in rows) else None
    if header == WORD_COLUMNS:  # The tool fills in one of the first two cells, never both.
        return "translations" if any(all(row[:2]) or any(row[4:]) for row in rows) else None
    if _is_results(header, carried):  # A spreadsheet widens the header too for a new column.
        return None
    if header == EXTENSION_COLUMNS:
        is_computed = any(_COMPUTED.search(row[-1]) for row in rows)
        return None if is_computed else "translations"
    return _UNKNOWN if header else None


def _is_results(header: list[str], carried: Collection[str]) -> bool:
    """Whether these are the columns of ``predict``, ``explain`` or ``report``, with none added."""
    # The header was read as Latin-1, and may have an apostrophe that keeps it from being a formula.
    optional = {"text", *(name.encode().decode("latin-1").strip() for name in carried)}
    fixed = [name for name in header if not name.startswith("p_")]
    fixed = [name for name in fixed if optional.isdisjoint([name, name.removeprefix("'")])]
    without_note = PREDICTION_COLUMNS[:-1]
    is_predictions = fixed in (PREDICTION_COLUMNS, without_note)
    return is_predictions or header in (EXPLANATION_COLUMNS, COUNT_COLUMNS)


def _text_rows(path: Path) -> Generator[list[str], None, None]:
    """The rows of a text file. Latin-1 reads any bytes, and UTF-16 too once its zeros are gone."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    with path.open(encoding="latin-1") as stream:
        lines = (line.replace("\0", "").lstrip(_BYTE_ORDER_MARKS) for line in stream)
        top = list(islice(lines, _TOP))
        delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in top))
        for row in csv.reader(chain(top, lines), delimiter=delimiter):
            yield [cell.strip() for cell in row]
