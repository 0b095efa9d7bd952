"""A stand-in for a Spanish speaker, so that the example can be followed without one."""

import csv
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import openpyxl

from cltc_lib import limits
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputError
from cltc_lib.files import amending
from cltc_lib.filled import QUESTION_COLUMNS, WORD_COLUMNS


def fill_in(path: Path) -> tuple[int, int]:
    """Fill the empty cells that the example has an answer for, in a workbook of words or questions.

    Returns how many rows were filled in, and how many there are.
    """
    book = _open(path)
    header, *rows = list(book.worksheets[0].iter_rows()) or [()]
    names = [cell.value for cell in header]
    if names == WORD_COLUMNS:
        known = _pairs("words.tsv")
        asked = [(word, translation) for word, translation, *_ in rows]
    elif names[:3] == QUESTION_COLUMNS:
        texts = _pairs("spanish.tsv")
        known = {texts[name]: label for name, label in _pairs("speaker.tsv").items()}
        asked = [(text, label) for _, text, label, *_ in rows]
    else:
        raise InputError(f"{path}: is not a sheet from `cltc suggest` or `cltc ask`")

    filled = 0
    for question, answer in asked:
        if not answer.value and question.value in known:
            answer.value = known[question.value]
            filled += 1
    if filled:
        with amending(path) as stream:
            book.save(stream)
    return filled, len(rows)


def _open(path: Path) -> openpyxl.Workbook:
    cure = "give an .xlsx sheet from `cltc suggest` or `cltc ask`"
    with path.open("rb") as stream:
        try:
            limits.check_unpacked_size(ZipFile(stream), limits.WORKBOOK_BYTES, path, cure)
            return openpyxl.load_workbook(stream)
        except (BadZipFile, KeyError, SyntaxError):  # No archive, another kind, or broken XML.
            raise InputError(f"{path}: is not a workbook; {cure}") from None


def _pairs(name: str) -> dict[str, str]:
    """One of the example's files of two columns, as a mapping from the first to the second."""
    with (FOLDER / name).open(encoding="utf-8", newline="") as stream:
        _, *rows = csv.reader(stream, delimiter="\t")
    return {row[0]: row[1] for row in rows}
