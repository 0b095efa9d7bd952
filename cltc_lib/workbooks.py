"""Writing an xlsx workbook row by row, with every text whole and no row left behind."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from cltc_lib.errors import InputError
from cltc_lib.files import writing

# These limits are Excel's.
_ROWS = 1_048_576
_CELL_LENGTH = 32_767


def write_workbook(
    table: Iterable[Sequence[str | int | float]], path: Path, choices: Sequence[str] = ()
) -> None:
    """Write the rows, of which the first is the header. The third column offers ``choices``."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    sheet.sheet_format.defaultColWidth = 20

    def as_text(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        cell.number_format = "@"
        if choices:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        return cell

    if choices:  # They stand on a hidden sheet, since a list in the rule holds 255 characters.
        book.create_sheet("choices").sheet_state = "hidden"
        rule = DataValidation("list", f"choices!$A$1:$A${len(choices)}", allow_blank=True)
        rule.showErrorMessage = False  # The list offers one label, and must not refuse several.
        rule.add(f"C2:C{_ROWS}")
        sheet.data_validations.append(rule)
        sheet.column_dimensions["B"].width = 110

    with writing(path) as stream, ExitStack() as stack:
        for tab in book.worksheets:
            stack.enter_context(_kept_nameless(tab, path.resolve().parent))
        for choice in choices:
            book["choices"].append([as_text(choice)])
        for number, row in enumerate(table, 1):
            _check_fit(row, number, path)
            sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
        with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            _Saver(book, archive).write_data()


def _check_fit(row: Sequence[str | int | float], number: int, path: Path) -> None:
    """Refuse a row that openpyxl or a spreadsheet would cut without a word."""
    if number > _ROWS:
        raise InputError(f"{path.name}: a workbook holds {_ROWS:,} rows; write .tsv")
    for cell in row:
        # Excel counts in UTF-16, where an emoji is two characters.
        length = len(cell.encode("utf-16-le")) // 2 if isinstance(cell, str) else 0
        if length > _CELL_LENGTH:
            raise InputError(
                f"{path.name}: row {number:,} has a text of {length:,} characters, and a "
                f"workbook's cell holds {_CELL_LENGTH:,}; write .tsv, which keeps it whole"
            )


@contextmanager
def _kept_nameless(sheet: Any, folder: Path) -> Iterator[None]:
    """Gather a sheet's rows in a file with no name, which the system removes even after a kill.

    openpyxl would use a named file in the temporary folder, and has no setting for that.
    """
    with tempfile.TemporaryFile(dir=folder) as rows:
        sheet._writer = WorksheetWriter(sheet, rows)
        sheet._writer.write_top()
        try:
            yield
        finally:
            if not sheet.closed:  # It would otherwise write its last tags to a closed file.
                sheet.close()


class _Saver(ExcelWriter):
    """Takes each sheet from the file that :func:`_kept_nameless` gave it."""

    def write_worksheet(self, ws: Any) -> None:
        ws.close()
        ws._drawing, ws._rels = None, ws._writer._rels
        rows = ws._writer.out
        is_huge = rows.tell() > ZIP64_LIMIT
        rows.seek(0)
        with self._archive.open(ws.path[1:], "w", force_zip64=is_huge) as member:
            shutil.copyfileobj(rows, member)
        self.manifest.append(ws)
