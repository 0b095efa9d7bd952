import csv
import random

import openpyxl
import pytest

from cltc_lib import sheets
from cltc_lib.errors import InputError
from cltc_lib.filled import PREDICTION_COLUMNS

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
    monkeypatch.setattr(sheets, "_XLSX_ROWS", 3)
    with pytest.raises(InputError, match="holds 3 rows"):
        sheets.write_sheet(["a"], [("x",)] * 3, tmp_path / "out.xlsx")


def test_csv_has_the_mark_that_excel_needs_and_tsv_has_none(tmp_path):
    for name, start in [("a.csv", "\ufeffword"), ("a.tsv", "word")]:
        sheets.write_sheet(["word"], [["niño"]], tmp_path / name)
        assert (tmp_path / name).read_text("utf-8") == f"{start}\nniño\n"


FILLED = [
    "id,text,label\n1,el niño,\n2,pan,food",
    "id,text,label\n1,el niño,,unsure",
    "id;text;etiqueta\n1;el niño;food",
    "My answers\n\nID\tText\tLabel\n1\tel niño\tfood",
    "word,translation,class,example\nchild,niño,a,the child",
    "source,target,weight\nchild,niño,0.5",
    "child\tniño\nbread\tpan",
    "id,label,score,known_words,note,text,correct\n1,a,0.9,2,,el niño,b",
    "child - niño\nbread - pan",
    "child niño\nbread pan",
    "English,Spanish,POS,Notes\nchild,niño,n,",
    "n,mensaje,respuesta,quién\n1,el niño,food,a",
    "\\lx niño\n\\ge child",
    "__label__food el pan",
    "El niño come pan",
]
UNTOUCHED = [
    "\n",
    "id,text,label\n1,el niño,",
    "word,translation,class,example\nchild,,a,the child\n,niño,a,el niño",
    "source,target,weight\nchild,niño,0.53172",
    "id,label,score,known_words,note,p_a,text\n1,a,0.9,2,,0.9,el niño",
]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_persons_work_is_told_from_the_tools_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "sheet.csv"
    for text in FILLED:
        path.write_text(text, encoding)
        with pytest.raises(InputError, match="would be lost"):
            sheets.check_sheet(path)
    for text in UNTOUCHED:
        path.write_text(text, encoding)
        sheets.check_sheet(path)


def test_a_page_is_told_by_its_content(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("\n<!DOCTYPE html>\n<p>counts</p>")
    sheets.check_output(path)
    path.write_text("child\tniño")
    with pytest.raises(InputError, match="would be lost"):
        sheets.check_output(path)


@pytest.mark.parametrize(("tab", "cell"), [("Sheet", "B2"), ("Sheet", "E2"), ("Notes", "A1")])
def test_any_edit_protects_a_workbook(tmp_path, tab, cell):
    path = tmp_path / "labels.xlsx"
    sheets.write_sheet(PREDICTION_COLUMNS, [(" 1", "a" * 40_000, 0.1 + 0.2, 2, "")], path)
    sheets.check_sheet(path)
    book = openpyxl.load_workbook(path)
    book.create_sheet("Notes")
    book[tab][cell] = 7
    book.save(path)
    with pytest.raises(InputError, match="would be lost"):
        sheets.check_sheet(path)
