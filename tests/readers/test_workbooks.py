"""Workbooks give what a spreadsheet shows: every sheet of the table, and merged cells."""

import openpyxl
import pytest

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary

pytestmark = pytest.mark.filterwarnings("error")


def merged(path, *ranges):
    book = openpyxl.load_workbook(path)
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def test_a_merged_label_stands_beside_each_of_its_rows(inputs):
    path = inputs / "exports/audit_merged.xlsx"
    sheet = openpyxl.load_workbook(path).active
    ranges = sorted(sheet.merged_cells.ranges, key=lambda cells: cells.min_row)
    expected = [(cells.start_cell.value,) for cells in ranges for _ in cells.rows]
    assert len(expected) == 40
    assert read_corpus(path, labelled=True).labels == expected


def test_merged_titles_headers_and_empty_rows_add_nothing(save):
    rows = [["Title"], ["label", "text"], [], ["a", "x"], [], [None, "y"], [None, "z"]]
    corpus = read_corpus(merged(save("a.xlsx", {"S": rows}), "A1:B1", "A2:A3", "B2:B3", "A4:A6"))
    assert (corpus.texts, corpus.labels) == (["x", "y", "z"], [("a",), ("a",), ()])


def test_a_merged_word_has_each_translation(save):
    path = merged(save("a.xlsx", {"S": [["child", "niño"], [None, "niña"]]}), "A1:A2")
    assert read_dictionary(path).pairs() == [("child", "niño"), ("child", "niña")]


def test_every_visible_sheet_under_the_header_is_read(save):
    sheets = {
        "Key": [["text", "what was said"], ["label", "its class"]],
        "May": [["label", "text"], ["a", "x"]],
        "To do": [["text"], ["y"]],
        "June": [["Title"], ["Text", "note", "Label"], ["z", "", "b"]],
        "choices": [["text", "label"], ["hidden", "c"]],
    }
    path = save("a.xlsx", sheets)
    book = openpyxl.load_workbook(path)
    book["choices"].sheet_state = "hidden"
    book.save(path)
    with pytest.warns(InputWarning) as told:
        labelled = read_corpus(path, labelled=True)
        assert read_corpus(path, labelled=False).texts == ["x", "y", "z"]
    assert (labelled.texts, labelled.labels) == (["x", "z"], [("a",), ("b",)])
    assert str(told[0].message).endswith("not: 'Key', 'To do'")
    assert str(told[1].message).endswith("one table: 'May', 'June'")


def test_a_fault_names_its_sheet(save):
    sheets = {name: [["word", "translation", "weight"], ["a", "b", name]] for name in ("1", "much")}
    with pytest.raises(InputError, match="sheet 'much', line 2"):
        read_dictionary(save("a.xlsx", sheets))


@pytest.mark.parametrize(
    ("titles", "headers", "expected"),
    [
        (["Nouns", "Verbs"], ["translation", "Translation"], ("one", "two")),
        (["French", "Spanish"], ["translation", "translation"], ("two",)),
        (["A", "B"], ["French", "Spanish"], ("two",)),
        (["A", "B"], ["French translation", "Spanish translation"], ("two",)),
    ],
)
def test_sheets_of_one_language_make_one_word_list(save, titles, headers, expected):
    parts = zip(titles, headers, ["one", "two"], strict=True)
    path = save("a.xlsx", {title: [["English", name], ["a", word]] for title, name, word in parts})
    with pytest.warns(InputWarning, match="sheets"):
        assert read_dictionary(path, target_language="es").target == expected
