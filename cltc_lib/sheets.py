"""Tables for people and programs, as TSV, CSV or xlsx. Text stays text in a spreadsheet."""

import csv
import io
import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from cltc_lib.errors import InputError
from cltc_lib.files import writing
from cltc_lib.filled import QUESTION_COLUMNS, SEVERAL_LABELS
from cltc_lib.marks import refuse_to_lose

Row = Sequence[str | int | float]

_OTHER_FORMATS = {".gz", ".html", ".json", ".jsonl", ".ods", ".parquet", ".xls"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_FORMULA = re.compile(r"\s*[=@+-]")
_NUMBER = re.compile(r"[+-]?\d*\.?\d*")


def check_format(path: Path) -> None:
    """Refuse a name that promises a format which :func:`write_sheet` does not write."""
    if path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{path}: cannot write {path.suffix}; name it .tsv, .csv or .xlsx")


def check_output(output: Path, *inputs: Path | str | None) -> None:
    """Refuse an output that cannot be written, or would replace an input or a person's work.

    Call it before the work starts, for a file of any kind. Its folder must exist.
    """
    if output == Path("-"):
        raise InputError(
            "- is no name for a file; a table with no --output goes to standard output"
        )
    real = output.resolve()
    if real.exists() and not real.is_file():
        kind = "a folder" if real.is_dir() else "not an ordinary file"
        raise InputError(f"{output}: is {kind}; name a file to write")
    for path in [Path(each) for each in inputs if each]:
        if path.exists() and real.exists() and real.samefile(path):
            raise InputError(f"{output}: is also an input, and would be lost; choose another name")
        if path.is_dir() and real.is_relative_to(path.resolve()):
            raise InputError(f"{output}: lies in the input folder {path}; write it elsewhere")
    refuse_to_lose(output)
    try:
        tempfile.TemporaryFile(dir=real.parent).close()
    except OSError as error:
        raise InputError(
            f"{output}: cannot be written ({error.strerror}); choose a folder that exists and "
            "that you may write to"
        ) from None


def check_sheet(output: Path | None, *inputs: Path | str | None) -> None:
    """:func:`check_output` for a table, which goes to standard output if it has no name."""
    if output is not None:
        check_output(output, *inputs)
        check_format(output)


def write_sheet(header: Row, rows: Iterable[Row], path: Path | None = None) -> None:
    """Write rows as they come: CSV or xlsx if ``path`` ends so, else TSV; by default to stdout.

    Each row is one line. Nothing is written until the first row exists, and a file is replaced
    only once the last one has been written, and only if ``cltc`` wrote it and nobody changed it.

    >>> write_sheet(["cell"], [["=1+1"], ["-1"]])
    cell
    '=1+1
    -1
    """
    rows = iter(rows)
    first = list(islice(rows, 1))
    table = chain([header], first, rows)
    if path is None:
        _write_delimited(table, sys.stdout, "\t")
    elif path.suffix.lower() == ".xlsx":
        _write_workbook(table, path)
    else:
        # Without a byte-order mark, Excel reads CSV in the computer's own encoding.
        is_csv = path.suffix.lower() == ".csv"
        with writing(path) as stream:
            text = io.TextIOWrapper(stream, "utf-8-sig" if is_csv else "utf-8", newline="")
            try:
                _write_delimited(table, text, "," if is_csv else "\t")
            finally:
                text.detach()  # Otherwise it would close the stream.


def write_questions(
    rows: Sequence[Row], choices: Sequence[str], path: Path | None, several: bool = False
) -> None:
    """Write a sheet of ``id``, ``text`` and ``label``. A workbook offers ``choices`` as labels.

    If a document may have ``several``, the header says how to enter them.
    """
    header = QUESTION_COLUMNS
    if several:
        header, rows = [*header, SEVERAL_LABELS], [[*row, ""] for row in rows]
    if path is not None and path.suffix.lower() == ".xlsx":
        _write_workbook([header, *rows], path, choices)
    else:
        write_sheet(header, rows, path)


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _inert(text: str) -> str:
    """The text on one line, behind an apostrophe if a spreadsheet would take it for a formula."""
    if not text or text.isalnum():
        return text
    text = _one_line(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _write_delimited(table: Iterable[Row], stream: TextIO, delimiter: str) -> None:
    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    for row in table:
        writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in row])
    stream.flush()


def _write_workbook(table: Iterable[Row], path: Path, choices: Sequence[str] = ()) -> None:
    from cltc_lib.workbooks import write_workbook  # openpyxl is slow to import.

    rows = ([_one_line(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    write_workbook(rows, path, [_one_line(choice) for choice in choices])
