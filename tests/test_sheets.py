import csv
import os
import random
import tempfile

import openpyxl
import pytest

from cltc_lib import sheets, workbooks
from cltc_lib.errors import InputError

RISKY = ["=1+1", "+SUM(A1)", "-A1", "@cmd", " =A1", "\t=A1", '=HYPERLINK("x","y")']
HARMLESS = ["<b>bold</b>", '"quoted', "a,b", "-1", "+0.5", "02", "#N/A", "null", "ọ̀rẹ́"]


def read_back(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter="," if path.suffix == ".csv" else "\t"))


@pytest.mark.parametrize("name", ["out.tsv", "out.csv"])
def test_formulas_are_disarmed_and_other_text_is_untouched(tmp_path, name):
    sheets.write_sheet(["=head", "n"], [(text, -1.5) for text in RISKY + HARMLESS], tmp_path / name)
    header, *rows = read_back(tmp_path / name)
    assert header == ["'=head", "n"]
    assert [row[0] for row in rows] == ["'" + t.replace("\t", " ") for t in RISKY] + HARMLESS
    assert {row[1] for row in rows} == {"-1.5"}


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    texts = ["=1+1", *HARMLESS]
    rows = [(text, 0.5) for text in [*texts, "bell\a"]]
    sheets.write_sheet(["text", "n"], rows, tmp_path / "out.XLSX")
    cells = list(openpyxl.load_workbook(tmp_path / "out.XLSX").active.iter_rows(min_row=2))
    assert [row[0].value for row in cells] == [*texts, "bell "]
    assert {(row[0].data_type, row[1].data_type) for row in cells} == {("s", "n")}


def test_each_row_is_one_line_and_no_cell_is_a_formula(tmp_path):
    rng, path = random.Random(0), tmp_path / "any.tsv"
    alphabet = '=-+@"\t\r\n\x00\x1b\x85\xa0\u2028 a1é'
    rows = [["".join(rng.choices(alphabet, k=rng.randrange(6))) for _ in "ab"] for _ in range(500)]
    sheets.write_sheet(["a", "b"], rows, path)
    assert len(path.read_text(encoding="utf-8").splitlines()) == len(rows) + 1
    assert all(len(row) == 2 for row in read_back(path))
    assert not any(cell.lstrip().startswith(("=", "@")) for r in read_back(path) for cell in r)


def failing(after):
    yield from [("row",)] * after
    raise InputError("bad input")


@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx"])
def test_an_old_file_survives_a_failure(tmp_path, name):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError):
        sheets.write_sheet(["a"], failing(after=3), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_no_header_is_printed_for_an_input_that_cannot_be_read(capsys):
    with pytest.raises(InputError):
        sheets.write_sheet(["a"], failing(after=0))
    assert capsys.readouterr().out == ""


def test_rows_past_a_workbooks_end_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "_ROWS", 3)
    with pytest.raises(InputError, match="holds 3 rows"):
        sheets.write_sheet(["a"], [("x",)] * 3, tmp_path / "out.xlsx")


def test_csv_has_the_mark_that_excel_needs_and_tsv_has_none(tmp_path):
    for name, start in [("a.csv", "\ufeffword"), ("a.tsv", "word")]:
        sheets.write_sheet(["word"], [["niño"]], tmp_path / name)
        assert (tmp_path / name).read_text("utf-8") == f"{start}\nniño\n"


@pytest.mark.parametrize("text", ["a" * 32_767, "\N{PILL}" * 16_383 + "a"], ids=["plain", "emoji"])
def test_a_text_is_written_whole_or_refused(tmp_path, text):
    workbook, table = tmp_path / "q.xlsx", tmp_path / "q.tsv"
    sheets.write_questions([("1", text, "")], ["food"], workbook)
    with pytest.raises(InputError, match=r"row 3 has a text of 32,768 characters.*write \.tsv"):
        sheets.write_questions([("1", "", ""), ("2", text + "b", "")], ["food"], workbook)
    assert openpyxl.load_workbook(workbook).active["B2"].value == text
    sheets.write_questions([("2", text + "b", "")], ["food"], table)
    assert read_back(table)[1][1] == text + "b"


@pytest.mark.skipif(os.name != "posix", reason="Windows lists the file until its process ends")
@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx"])
def test_rows_on_their_way_are_in_no_file_that_a_kill_could_leave(tmp_path, monkeypatch, name):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    seen = []

    def rows():
        yield from [("private",)] * 3
        seen.extend(tmp_path.iterdir())

    sheets.write_sheet(["text"], rows(), tmp_path / name)
    assert (seen, list(tmp_path.iterdir())) == ([], [tmp_path / name])
