"""Rows of CSV and TSV, whether quotation marks guard the cells or are part of the text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from cltc_lib import limits
from cltc_lib.readers.lines import Line, Notes

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

DELIMITERS = "\t;,|"
ONE_COLUMN = "\x1f"
"""A delimiter for lines that must not be split."""


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one line. Quotation marks count only if they enclose a whole cell.

    >>> split_line('"a, b", "Play on,28" round', ",")
    ['a, b', '"Play on', '28" round']
    """
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    mark = re.escape(delimiter)
    cells = re.findall(
        f'(?: *+"((?:[^"]++|"")*+)" *|([^{mark}]*)){mark}', line.rstrip("\n") + delimiter
    )
    return [(guarded.replace('""', '"') or bare).strip() for guarded, bare in cells]


def delimited_rows(
    lines: Iterable[Line], delimiter: str, width: int, notes: Notes
) -> Iterator[Row]:
    """The rows that are not empty, in a table that should have ``width`` columns.

    A row spans lines only where it is correctly quoted CSV, so a stray quotation mark cannot
    swallow the rows below it.
    """
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    source, ahead = iter(lines), deque[Line]()

    def reading_on(first: str) -> Iterator[str]:
        yield first
        yield from (text for _, text in ahead)
        for line in source:
            ahead.append(line)
            yield line[1]

    while line := ahead.popleft() if ahead else next(source, None):
        number, text = line
        cells = split_line(text, delimiter)
        if '"' in text and any(cell.startswith('"') for cell in cells):
            whole, span = _quoted_row(reading_on(text), delimiter)
            below = [ahead.popleft() for _ in range(span - 1)]
            doubtful = span > 1 and _are_rows([line, *below], delimiter, width)
            if doubtful and delimiter == "\t":
                notes.add("quotation marks read as text, not as joining rows", f"line {number}")
                ahead.extendleft(reversed(below))
            elif span > 1:
                cells = whole
                if doubtful:
                    kind = "quotation marks join what look like rows; if they are, remove the marks"
                    notes.add(kind, f"lines {number}-{below[-1][0]}")
        if len(cells) < width == text.count(delimiter) + 1 and delimiter == "\t":
            cells = [cell.strip() for cell in text.split(delimiter)]
        if any(cells) or (width == 1 and text.strip()):  # "" is an empty cell, not an empty row
            yield number, cells


def note_rows_above(header: list[str], above: Iterable[Row], notes: Notes) -> None:
    """A title above the header is ordinary; a line as full as the header may be lost data."""
    for number, cells in above:
        if sum(map(bool, cells)) >= max(2, sum(map(bool, header))):
            notes.add("rows above the header were left out", f"line {number}")


def _quoted_row(lines: Iterator[str], delimiter: str) -> tuple[list[str], int]:
    """The first row by the strict rules of CSV, and the lines it takes; no cells if it fails."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error:
        return [], 1


def _are_rows(lines: list[Line], delimiter: str, width: int) -> bool:
    """Whether each line would be a full row by itself. In prose a space follows a comma."""
    texts = [text for _, text in lines if text.strip()]
    if delimiter != "\t":
        texts = [text.replace(delimiter + " ", "") for text in texts]
    return all(text.count(delimiter) + 1 == width for text in texts)
