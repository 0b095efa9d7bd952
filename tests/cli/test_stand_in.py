import csv
from pathlib import Path

import openpyxl
import pytest

from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputError
from cltc_lib.filled import QUESTION_COLUMNS, WORD_COLUMNS
from cltc_lib.sheets import write_sheet


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def column(name, number):
    return [row[number] or "" for row in openpyxl.load_workbook(name).worksheets[0].values][1:]


def test_it_answers_as_the_examples_audit_does_and_knows_no_other_text(cltc):
    with (FOLDER / "audit.tsv").open(encoding="utf-8") as stream:
        _, *audit = csv.reader(stream, delimiter="\t")
    rows = [[name, text, ""] for name, text, _ in audit] + [["es001", "Otro texto.", ""]]
    write_sheet(QUESTION_COLUMNS, rows, Path("q.xlsx"))
    assert "40 of the 41 rows" in cltc("example --fill q.xlsx").err
    assert column("q.xlsx", 2) == [label for *_, label in audit] + [""]


def test_it_keeps_what_a_person_typed(cltc):
    rows = [["team", "", "", ""], ["bank", "orilla", "", ""], ["zebra", "", "", ""]]
    write_sheet(WORD_COLUMNS, rows, Path("w.xlsx"))
    book = openpyxl.load_workbook("w.xlsx")
    book.active["D2"] = "a remark"
    book.save("w.xlsx")
    cltc("example --fill w.xlsx")
    with pytest.raises(InputError, match="would be lost"):
        write_sheet(WORD_COLUMNS, rows, Path("w.xlsx"))
    assert column("w.xlsx", 1) == ["equipo", "orilla", ""]
    line = "suggest -n 3 -o w.xlsx --labelled"
    assert "would be lost" in cltc(line, FOLDER / "english.tsv", fails=True).err


def test_other_files_are_refused(cltc):
    write_sheet(["text"], [["hola"]], Path("other.xlsx"))
    write_sheet(QUESTION_COLUMNS, [], Path("q.tsv"))
    assert "is not a sheet from" in cltc("example --fill other.xlsx", fails=True).err
    assert "give an .xlsx sheet" in cltc("example --fill q.tsv", fails=True).err
    assert "absent.xlsx" in cltc("example --fill absent.xlsx", fails=True).err
    assert "either DIR or --fill" in cltc("example", fails=True).err
