"""Rows of cells, as a spreadsheet would show them, from CSV, TSV or an xlsx workbook."""

import csv
import re
import warnings
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime, time
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from cltc_lib import limits
from cltc_lib.errors import InputError
from cltc_lib.readers.lines import Line, Mender, Notes, opened, quoted

DELIMITERS = "\t;,|"
ONE_COLUMN = "\x1f"
"""A delimiter for lines that must not be split."""
WORKBOOKS = (".xlsx", ".xlsm")
TOP = 30
"""The lines or rows at the top of a table, in which its header is sought."""

_HASHTAG = re.compile(r"#[a-z]\w*( *\+ *[a-z]\w*)*", re.ASCII | re.IGNORECASE)
_MERGED_RANGE = re.compile(rb"""[<:]mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")


class Row(NamedTuple):
    """The line on which a row starts, and its cells."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return len(self.cells) - self.cells.count("")


class Sheet(NamedTuple):
    """A sheet of a workbook: its first rows, to judge it by, and all that are not empty."""

    title: str
    top: list[Row]
    rows: Iterator[Row]


def named_width(header: list[str]) -> int:
    """The number of columns, up to the last one that has a name."""
    return max(i for i, name in enumerate(header) if name) + 1


def padded(cells: list[str], width: int) -> list[str]:
    """At least ``width`` cells."""
    return cells + [""] * (width - len(cells))


def note_rows_above(header: Row, above: Iterable[Row], notes: Notes) -> None:
    """A title above the header is ordinary; a line as full as the header may be lost data."""
    for row in above:
        if row.filled >= max(2, header.filled):
            notes.add("rows above the header were left out", notes.line(row.number))


def starts_with_hashtags(top: Sequence[Sequence[object]], notes: Notes) -> bool:
    """Whether the first of some rows is a second header, in the Humanitarian Exchange Language.

    Its cells are hashtags, with any attributes: ``#adm2+name``. But a message may
    be one hashtag too, and a word list may translate hashtags.

    >>> [starts_with_hashtags([row], Notes("a")) for row in (["#meta+id", "", "#x"], ["#flood"])]
    [True, False]
    """
    if not top:
        return False
    filled = [str(cell).strip() for cell in top[0] if cell]
    tags = _hashtags(top[0])
    if any("+" in tag or tag.lower() == "#description" for tag in tags):  # Nobody tweets these.
        is_header = len(tags) >= len(filled) / 2  # A column may have been added, such as an index.
    else:
        goes_on_alike = len(top) > 1 and len(_hashtags(top[1])) > 1
        is_header = len(tags) == len(filled) > 1 and not goes_on_alike
    if is_header:
        notes.add("a row of hashtags was taken for a second header", quoted(" ".join(tags)))
    return is_header


def _hashtags(cells: Sequence[object]) -> list[str]:
    return [cell.strip() for cell in map(str, cells) if _HASHTAG.fullmatch(cell.strip())]


def without_hashtags(rows: Iterable[Row], notes: Notes) -> Iterator[Row]:
    """The rows under a header, without a second one of hashtags, or its repeats further down."""
    rows = iter(rows)
    top = list(islice(rows, 2))
    if not starts_with_hashtags([row.cells for row in top], notes):
        return chain(top, rows)
    return (row for row in chain(top, rows) if row.cells != top[0].cells)


# Delimited text. The csv module alone will not do, as many files use quotation marks as text.


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one line. Quotation marks count only if they enclose a whole cell.

    >>> split_line('"a, b", "Play on,28" round', ",")
    ['a, b', '"Play on', '28" round']
    """
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    cells = _cell_pattern(delimiter).findall(line.rstrip("\n") + delimiter)
    return [(guarded.replace('""', '"') or bare).strip() for guarded, bare in cells]


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    guarded_cell = ' *+"((?:[^"]++|"")*+)" *'
    bare_cell = f"([^{mark}]*)"
    return re.compile(f"(?:{guarded_cell}|{bare_cell}){mark}")


def delimited_rows(
    lines: Iterable[Line], delimiter: str, width: int, notes: Notes
) -> Iterator[Row]:
    """The rows that are not empty, in a table that should have ``width`` columns.

    A row spans lines only where it is correctly quoted CSV, so a stray quotation mark cannot
    swallow the rows below it.
    """
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    unread = iter(lines)
    ahead: deque[Line] = deque()  # Lines that were looked at, but belong to no row yet.

    def next_line() -> Line | None:
        return ahead.popleft() if ahead else next(unread, None)

    def reading_on(first: Line) -> Iterator[str]:
        yield first.text
        yield from (line.text for line in ahead)
        for line in unread:
            ahead.append(line)
            yield line.text

    while line := next_line():
        cells = split_line(line.text, delimiter)
        if '"' in line.text and any(cell.startswith('"') for cell in cells):
            whole_row, span = _quoted_row(reading_on(line), delimiter)
            spanned = [line, *islice(ahead, span - 1)]
            if span > 1 and _is_one_row(spanned, delimiter, width, notes):
                cells = whole_row
                for _ in spanned[1:]:
                    ahead.popleft()
        if delimiter == "\t" and len(cells) < width == line.text.count("\t") + 1:
            # Quotation marks have hidden a tab without which the row is too short.
            cells = [cell.strip() for cell in line.text.split("\t")]
        if any(cells) or (width == 1 and line.text.strip()):  # "" is a cell, not an empty row.
            yield Row(line.number, cells)


def _quoted_row(lines: Iterator[str], delimiter: str) -> tuple[list[str], int]:
    """The first row by the strict rules of CSV, and the lines it takes; no cells if it fails."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error:
        return [], 1


def _is_one_row(lines: list[Line], delimiter: str, width: int, notes: Notes) -> bool:
    """Whether quotation marks join these lines. It is in doubt if each would be a full row."""
    texts = [line.text for line in lines if line.text.strip()]
    if delimiter != "\t":  # In prose a space follows a comma.
        texts = [text.replace(delimiter + " ", "") for text in texts]
    if any(text.count(delimiter) + 1 != width for text in texts):
        return True
    if delimiter == "\t":  # TSV is seldom quoted, whereas CSV has to be.
        notes.add("quotation marks read as text, not as joining rows", f"line {lines[0].number}")
        return False
    kind = "quotation marks join what look like rows; if they are, remove the marks"
    notes.add(kind, f"lines {lines[0].number}-{lines[-1].number}")
    return True


# Workbooks


@contextmanager
def workbook_sheets(path: Path, notes: Notes) -> Iterator[list[Sheet]]:
    """The visible sheets that hold anything. Their rows can be read while this is open."""
    with opened(path) as stream:
        with _reporting_damage(path):
            _check_size(ZipFile(stream), path)
            # openpyxl gives either a formula or its saved result, so the file is read both ways.
            results = _load(stream, data_only=True)
            formulas = _load(stream, data_only=False)
        with closing(results), closing(formulas):
            sheets = []
            for sheet in results.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                typed = formulas[sheet.title]
                # A sheet may yet be passed over, so doubts about its top are not kept.
                top = list(islice(_sheet_rows(sheet, typed, Notes(path)), TOP))
                if top:
                    sheets.append(Sheet(sheet.title, top, _sheet_rows(sheet, typed, notes)))
            yield sheets


def in_turn(chosen: list[Sheet], sheets: list[Sheet], notes: Notes) -> Iterator[Sheet]:
    """The ``chosen`` among a workbook's ``sheets``. Messages name the one that is being read."""
    titles = [sheet.title for sheet in chosen]
    listed = ", ".join(map(repr, titles))
    for sheet in sheets:
        if sheet.title not in titles:
            notes.add(f"only {listed} of the sheets could be used, and not", repr(sheet.title))
    if len(chosen) > 1:
        notes.add("sheets with a common header were read as one table", listed)
    for sheet in chosen:
        notes.sheet = sheet.title if len(chosen) > 1 else None
        yield sheet


@contextmanager
def _reporting_damage(path: object) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever the zip and XML parsers raise.
        raise InputError(f"{path}: not a readable xlsx workbook; save it again") from error


def _check_size(archive: ZipFile, path: Path) -> None:
    cure = "save the sheet as CSV"
    limits.check_unpacked_size(archive, limits.WORKBOOK_BYTES, path, cure)
    for member in archive.infolist():
        limits.check_packing(member.compress_size, member.file_size, path, cure)


def _load(stream: Any, *, data_only: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # They are about styles, which are not used.
        book = openpyxl.load_workbook(stream, read_only=True, data_only=data_only, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs declare too few rows.
    return book


def _sheet_rows(results: Any, formulas: Any, notes: Notes) -> Iterator[Row]:
    """The rows that are not empty. A cell that is merged down a column stands in each of them."""
    mender = Mender(notes)
    with _reporting_damage(notes.name):
        merges = _merged_cells(results)
        carried: dict[int, tuple[str, int]] = {}  # By column: the merged value, and its last row.
        for number, (row, typed_row) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
            place = notes.line(number)
            cells = []
            for result, typed in zip(row, typed_row, strict=True):
                lacks_result = result.value is None and result.data_type != "str"
                if typed.data_type == "f" and lacks_result:
                    notes.add("formulas with no saved result were read as text", place)
                    result = typed
                text = _shown(result)
                if len(text) > limits.LINE_LENGTH:
                    limit = f"{limits.LINE_LENGTH:,} characters"
                    raise notes.fault(place, f"a cell is longer than the limit of {limit}")
                cells.append(mender.mended(text, place).strip())
            for column, last_row in merges.get(number, []):
                carried[column] = padded(cells, column + 1)[column], last_row
            if not any(cells):
                continue
            for column, (value, last_row) in carried.items():
                if number <= last_row:
                    cells = padded(cells, column + 1)
                    cells[column] = value
            yield Row(number, cells)


def _merged_cells(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """Under the first row of each merged cell: its first column, from 0, and its last row.

    openpyxl reports merged cells only if it holds the whole workbook in memory. They are listed
    at the end of the sheet's XML, where a search finds them far more cheaply.
    """
    from openpyxl.utils import range_boundaries

    merges = defaultdict(list)
    with sheet._get_source() as source:
        unfinished_tag = b""
        while chunk := source.read(1 << 20):
            whole_tags, _, rest = (unfinished_tag + chunk).rpartition(b">")
            unfinished_tag = rest[-100:]
            for cells in _MERGED_RANGE.findall(whole_tags):
                first_column, first_row, _, last_row = range_boundaries(cells.decode())
                merges[first_row].append((first_column - 1, last_row))
    return merges


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value % 1 == 0:
        has_leading_zeros = set(cell.number_format) == {"0"}  # The format 00 shows 2 as 02.
        return str(int(value)).zfill(len(cell.number_format) if has_leading_zeros else 0)
    if isinstance(value, datetime) and value.time() == time():  # A day is stored as its midnight.
        return value.date().isoformat()
    return str(value).replace("_x000D_", "")  # Excel's spelling of a carriage return.
