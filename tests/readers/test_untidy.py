"""What is in a file and is not data; and what is data, under an unusual name or mark."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import iter_corpus, read_corpus
from cltc_lib.readers.dictionaries import read_dictionary

pytestmark = pytest.mark.filterwarnings("error")

LEXICON = "\\_sh v3.0  400  MDF 4.0\n\n\\lx ruwa\n\\ps n\n\\ge water\n\n\\lx abinci\n\\ge food\n"


@pytest.fixture
def table(save):
    """Writes rows under their header, in the format of an ending."""

    def write(ending, rows):
        if ending == "xlsx":
            cells = [[str(x) if isinstance(x, list) else x for x in row] for row in rows]
            return save("a.xlsx", {"Sheet": cells})
        if ending == "jsonl":
            records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
            return save("a.jsonl", "\n".join(map(json.dumps, records)))
        stream = io.StringIO()
        csv.writer(stream, delimiter="," if ending == "csv" else "\t").writerows(rows)
        return save(f"a.{ending}", stream.getvalue())

    return write


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "jsonl"])
@pytest.mark.parametrize(
    "tags",
    [
        ["#meta+id", "#description", "#sector +name"],
        ["", "#X+y", ""],
        ["0", "#description", "#sector"],
        ["", "#need", "#sector"],
    ],
)
def test_a_row_of_hashtags_is_no_document(table, ending, tags):
    path = table(ending, [["id", "text", "label"], tags, ["1", "#flood", "water"]])
    for read in (read_corpus, lambda path: list(iter_corpus(path))[0]):
        with pytest.warns(InputWarning, match="hashtags"):
            corpus = read(path)
        assert (corpus.texts, corpus.labels) == (["#flood"], [("water",)])


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("header", [[], [["word", "translation"]], [["English", "Spanish"]]])
def test_a_row_of_hashtags_is_no_pair(table, ending, header):
    path = table(ending, [*header, ["#item+en", "#item+es"], ["water", "agua"]])
    with pytest.warns(InputWarning, match="hashtags"):
        assert read_dictionary(path, target_language="es").pairs() == [("water", "agua")]


def test_hashtags_that_are_data_stay(save):
    assert read_corpus(save("a.csv", "text\n#flood\nhelp")).texts == ["#flood", "help"]
    assert len(read_corpus(save("a.csv", "id,text\n1,#flood\n2,help"))) == 2
    assert len(read_dictionary(save("a.csv", "word,translation\n#water,#agua\n#rain,#lluvia"))) == 2


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_only_submitted_responses_count_and_the_most_chosen_wins(table, ending):
    rows = [
        ["text", "topic.responses", "topic.responses.status"],
        ["x", ["water"], ["submitted"]],
        ["x", ["food"], ["discarded"]],
        ["x", ["food"], ["draft"]],
        ["x", ["food", "food", "water"], ["draft", "discarded", "submitted"]],
        ["x", ["food", "water", "water"], ["submitted"] * 3],
        ["x", [["food"], ["food", "water"]], ["draft", "submitted"]],
        ["x", [None, "food"], ["discarded", "submitted"]],
        ["x", None, None],
    ]
    with pytest.warns(InputWarning, match="drafts, discarded"):
        read = read_corpus(table(ending, rows), label_column="topic.responses")
    expected = ["water", "", "", "water", "water", "food+water", "food", ""]
    assert ["+".join(row) for row in read.labels] == expected


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
@pytest.mark.parametrize(
    ("column", "kept", "withdrawn"),
    [
        ("status", "submitted", "draft"),
        ("Status", "Validated", "Discarded"),
        ("last_action", "accepted", "rejected"),
        ("last_action", "submitted", "skipped"),
    ],
)
def test_a_withdrawn_row_has_no_label(table, ending, column, kept, withdrawn):
    path = table(ending, [["text", "label", column], ["x", "a", kept], ["y", "b", withdrawn]])
    with pytest.warns(InputWarning, match="drafts, discarded"):
        assert read_corpus(path).labels == [("a",), ()]


def test_an_article_that_is_a_draft_keeps_its_label(save):
    path = save("a.csv", "text,label,status\nx,a,published\ny,b,draft")
    assert read_corpus(path).labels == [("a",), ("b",)]


def test_a_draft_or_a_skip_in_label_studio_is_no_label(save):
    done = {"result": [{"from_name": "topic", "value": {"choices": ["a"]}}]}
    others = [
        {"annotations": [], "drafts": [done]},
        {"annotations": [done | {"last_action": "skipped"}]},
    ]
    tasks = [{"data": {"text": "x"}, **each} for each in [{"annotations": [done]}, *others]]
    assert read_corpus(save("a.json", json.dumps(tasks))).labels == [("a",), (), ()]


@pytest.mark.parametrize("missing", ["NA", "#N/A", "nan", "NULL"])
def test_a_class_that_looks_like_a_missing_label_is_named(save, missing):
    with pytest.warns(InputWarning, match=f"missing label.*'{missing}'"):
        read_corpus(save("a.csv", f'"","text","label"\n"1","x","food"\n"2","y",{missing}'))


@pytest.mark.parametrize("name", ["a.db", "a.DB", "a.sfm", "a.dic", "a.tbx"])
def test_a_toolbox_lexicon_opens_under_its_usual_names(save, name):
    assert read_dictionary(save(name, LEXICON)).pairs() == [("water", "ruwa"), ("food", "abinci")]


@pytest.mark.parametrize("read", [read_corpus, read_dictionary])
def test_a_database_is_still_refused(tmp_path, read):
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        database.execute("create table words (word, translation)")
    with pytest.raises(InputError, match="SQLite"):
        read(tmp_path / "a.db")


@pytest.mark.parametrize("mark", "፣፤،؛、，；､၊།߸᠂")
def test_other_scripts_divide_a_list_with_their_own_marks(save, mark):
    words = read_dictionary(save("a.tsv", f"word\ttranslation\nmoney\tገንዘብ{mark} ብር።"))
    assert words.pairs() == [("money", "ገንዘብ"), ("money", "ብር")]
    corpus = read_corpus(save("a.tsv", f"text\tlabel\nx\tfood{mark}water\ny\tfood"))
    assert corpus.labels == [("food", "water"), ("food",)]


def test_a_word_list_in_zawgyi_is_named(save):
    with pytest.warns(InputWarning, match="Zawgyi"):
        read_dictionary(save("a.tsv", "water\t\u1031\u101b"), target_language="my")
