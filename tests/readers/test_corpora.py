import csv
import gzip
import io
import json
import random
import tracemalloc
import warnings

import openpyxl
import pytest

from cltc_lib import limits
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import iter_corpus, read_corpus

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = [
    ("food", "Bread, rice and water"),
    ("sport", "Play on, said the coach"),
    ("money", "The market fell"),
    ("sport", "A football match"),
    ("food", "Soup at the café"),
]
STRAY = [CLEAN[0], ("sport", '"Play on, said the coach'), CLEAN[2]]
STRAY += [("sport", 'A football 28" round'), CLEAN[4]]
TWO = [("food", "Rice, please"), ("sport", "A goal")]


def rows(path, **options):
    corpus = read_corpus(path, **options)
    return list(zip(map("+".join, corpus.labels), corpus.texts, strict=True))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("clean.tsv", CLEAN),
        ("bom_crlf.tsv", CLEAN),
        ("quoted.csv", CLEAN),
        ("stray_quotes.tsv", STRAY),
        ("null_nan_words.tsv", [*CLEAN, ("null", "nan"), ("NA", "null")]),
        ("empty_text.tsv", [*CLEAN[:2], ("money", ""), *CLEAN[2:]]),
    ],
)
def test_sample_files(inputs, name, expected):
    warnings.filterwarnings("ignore", ".*null_nan_words.tsv: a class looks like a missing label")
    assert rows(inputs / "corpora" / name) == expected


def test_another_encoding_must_be_named(inputs, save):
    with pytest.raises(InputError, match="latin1.tsv, line 6.*--encoding"):
        read_corpus(inputs / "corpora/latin1.tsv")
    assert rows(inputs / "corpora/latin1.tsv", encoding="latin-1") == CLEAN
    wide = save("wide.txt", (inputs / "corpora/clean.tsv").read_text("utf-8").encode("utf-16"))
    with pytest.raises(InputError, match="wide.txt.*--encoding"):
        read_corpus(wide)
    assert rows(wide, encoding="utf-16") == CLEAN
    with pytest.raises(InputError, match="unknown --encoding"):
        read_corpus(wide, encoding="ansi-ish")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "sep=;\nLabel;TEXT\nfood;Rice, please\n;\nsport;A goal"),
        ("a.csv", 'My texts,,\n\n,text,label\n0, "Rice, please" , food\n1,A goal,sport\n,,\n'),
        ("a.csv", "label\ttext\rfood\tRice, please\rsport\tA goal\r"),
        ("a.txt", "Export\n url \t Text \tCategory\t\nx\tRice, please\tfood\t\n\tA goal\tsport\t"),
        ("a.tsv.gz", gzip.compress(b"label\ttext\nfood\tRice, please\nsport\tA goal\n", mtime=0)),
        ("a", '{"Text":"Rice, please","label":"food"}\n\n{"label":["sport"],"text":"A goal"}'),
        ("a.XLSX", {"Empty": [], "Data": [["Title"], [], [None, "label", "text"]]}),
    ],
)
def test_ordinary_layouts(save, name, content):
    if isinstance(content, dict):
        content["Data"] += [[None, *TWO[0], "a remark"], [], [None, *TWO[1]]]
    assert rows(save(name, content)) == TWO


@pytest.mark.parametrize("cell", ["a|b", "a; b", "a, b,a", "['a', 'b']", '["a","b"]'])
def test_several_labels_in_a_cell(save, cell):
    assert rows(save("a.tsv", f"label\ttext\n{cell}\tx\na\ty")) == [("a+b", "x"), ("a", "y")]


def test_columns_can_be_chosen_and_labels_ignored(save):
    path = save("a.csv", "ID,text,Body Text,topic\n007,no,yes,02\n8,no,too,2\n")
    assert rows(path, text_column="body text", label_column="Topic") == [
        ("02", "yes"),
        ("2", "too"),
    ]
    corpus = read_corpus(path, labelled=False, label_column="topic")
    assert (corpus.ids, corpus.labels) == (["007", "8"], ())


def test_numbers_stay_as_they_were_shown(save):
    path = save(
        "a.jsonl", '{"id": 1.50, "label": 2, "text": NaN}\n{"label": true, "text": "\\ud83d"}'
    )
    assert (rows(path), read_corpus(path).ids) == ([("2", ""), ("true", "?")], ["1.50", ""])
    path = save("a.xlsx", {"S": [["label", "text"], [2, 1.5], [2, 2024.0], ["002", True]]})
    book = openpyxl.load_workbook(path)
    book.active["A3"].number_format = "00"
    book.save(path)
    assert rows(path) == [("2", "1.5"), ("02", "2024"), ("002", "TRUE")]


def test_one_text_a_line_is_never_split(save):
    lines = ['"Fonts, text, images', "text", 'a 28" ball']
    assert read_corpus(save("a.txt", "\n\n".join(lines))).texts == lines
    assert read_corpus(save("a.csv", 'text\nRice, please\n""\n"a, b"')).texts == [
        TWO[0][1],
        "",
        "a, b",
    ]


def test_a_folder_for_each_class(save, tmp_path):
    for name, text in [
        ("sport/1.txt", "A goal\n"),
        ("food/b", TWO[0][1]),
        ("food/.DS_Store", "\0"),
    ]:
        save(name, text)
    assert (rows(tmp_path), read_corpus(tmp_path).ids) == (TWO, ["food/b", "sport/1.txt"])
    assert read_corpus(tmp_path / "food").labels == ()
    with pytest.raises(InputError, match="no labels"):
        read_corpus(tmp_path / "food", labelled=True)
    save("README", "About these")
    with pytest.warns(InputWarning, match="README"):
        assert rows(tmp_path) == TWO


@pytest.mark.parametrize(
    ("name", "content", "message", "expected"),
    [
        ("a.tsv", 'label\ttext\na\t"x\nb\ty"', "line 2", [("a", '"x'), ("b", 'y"')]),
        ("a.csv", 'label,text\na,"x\nb,y"', "lines 2-3", [("a", "x\nb,y")]),
        ("a.csv", "label,text\nA.,x\na,y\na,z", "'A.' to 'a'", [("a", t) for t in "xyz"]),
        ("a.csv", 'label,text\n"art, music",x', "never occur apart", [("art+music", "x")]),
        ("a.csv", "label,text\na,x\n,y", "no label: line 3", [("a", "x"), ("", "y")]),
        ("a.csv", "label,text\na,x\nlabel,text", "header comes again", [("a", "x")]),
        ("a.csv", "b,y\nlabel,text\na,x", "above the header.*line 1", [("a", "x")]),
        ("a.csv", "label,text,url\na,x", "fewer cells.*line 2", [("a", "x")]),
        ("a.csv", "label,text\na,", "every text is empty", [("a", "")]),
        ("a.xlsx", {"S": [["label", "text"], ["a", "=1+1"]]}, "formulas", [("a", "=1+1")]),
        ("a.xlsx", {"N": [["hi"]], "S": [["label", "text"], ["a", "x"]]}, "not: 'N'", [("a", "x")]),
    ],
)
def test_doubts_are_told(save, name, content, message, expected):
    with pytest.warns(InputWarning, match=f"{name}: .*{message}"):
        assert rows(save(name, content), labelled=True) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "label,text\nfood,Rice, please", "line 2: 2 cells expected, 3 found"),
        ("a.tsv", "label\ttext\nfood\tRice\nplease", "line 3: 2 cells expected, 1 found"),
        ("a.csv", 'label,text\na,"x\ny"\nb,"cut\noff', "line 5"),
        ("a.csv", "label,body\na,x", "line 1.*'body'.*--text-column"),
        ("a.csv", "topic,text\na,x", "line 1.*'topic'.*--label-column"),
        ("a.csv", "text,label,Text\nx,a,y", "two columns"),
        ("a.csv", "label,text\n", "no documents"),
        ("a.csv", "label,text\n,x", "no document has a label"),
        ("a.csv", "label,text\na,x\0", "line 2.*NUL"),
        ("a.json", '[["x"]]', "record 1.*one object a line"),
        ("a.jsonl", '{"text": ["x"], "label": "a"}', "line 1"),
        ("a.csv.gz", gzip.compress(b"label,text\na,x", mtime=0)[:-9], "not a whole gzip"),
        ("a.xlsx", "label,text", "not a readable xlsx"),
        ("a.ods", "PK", "save it as"),
    ],
)
def test_refusals_name_the_file_and_the_place(save, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_corpus(save(name, content), labelled=True)


def test_limits(save, monkeypatch):
    long = "word\n" * 40_000 + "end"
    assert rows(save("a.csv", f'label,text\na,"{long}"')) == [("a", long)]
    monkeypatch.setattr(limits, "LINE_LENGTH", 100)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1000)
    with pytest.raises(InputError, match="line 2: longer than the limit of 100"):
        read_corpus(save("a.txt", "x\n" + "x" * 101))
    with pytest.raises(InputError, match="past the limit of 1,000"):
        read_corpus(save("a.xlsx", {"S": [["text"], ["x"]]}))


def test_what_the_standard_writers_write_comes_back(save):
    warnings.filterwarnings("ignore", ".*(quotation marks join|like a missing label)")
    rng = random.Random(0)
    for trial in range(300):
        delimiter = rng.choice(",;\t")
        pieces = [*"ab é\"',;|\n\u2028=", "null"]  # a tab after a line break is ambiguous in TSV
        texts = ["".join(rng.choices(pieces, k=rng.randint(0, 9))).strip() for _ in range(4)] + [
            "x"
        ]
        labels = rng.choices(["02", "2", "NA"], k=5)
        names = rng.sample(["label", "text", "id"], 3)
        records = [{"label": a, "text": b, "id": "7"} for a, b in zip(labels, texts, strict=True)]
        stream, quoting = io.StringIO(), rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        writer = csv.DictWriter(stream, names, delimiter=delimiter, quoting=quoting)
        writer.writeheader()
        writer.writerows(records)
        files = {"a.csv": stream.getvalue(), "a.jsonl": "\n".join(map(json.dumps, records))}
        if trial < 5:
            files["a.xlsx"] = {
                "S": [["label", "text"], *zip(labels, map(" {}".format, texts), strict=True)]
            }
        for name, content in files.items():
            assert rows(save(name, content)) == list(zip(labels, texts, strict=True)), content


def test_batches_keep_order_and_ids_in_flat_memory(save):
    def peak(size):
        lines = "".join(f'{i},"a, {"b" * 400}"\n' for i in range(size))
        path, seen = save("a.csv", "id,text\n" + lines), 0
        tracemalloc.start()
        for part in iter_corpus(path, batch=50):
            assert part.ids == [str(i) for i in range(seen, seen + 50)]
            seen += 50
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert seen == size
        return most

    assert peak(3000) < 1.1 * peak(300)


@pytest.mark.parametrize(
    "cell", ["['a, b', 'é']", '["a, b", "\\u00e9"]', "('a, b', 'é')", "['a, b' 'é']", "['a, b', é]"]
)
def test_a_name_in_a_list_may_hold_a_comma(save, cell):
    path = save("a.tsv", f"label\ttext\n{cell}\tx\né\ty")
    assert read_corpus(path).labels == [("a, b", "é"), ("é",)]


def test_a_class_with_a_comma_stays_whole_unless_labels_change_company(save):
    content = "label\ttext\n" + "Food, drink\tx\n" * 3 + "sport\ty\n"
    with pytest.warns(InputWarning, match="one class each.*'Food, drink'"):
        assert read_corpus(save("a.tsv", content)).classes == ("Food, drink", "sport")
    assert read_corpus(save("a.tsv", content + "drink\tz")).classes == ("Food", "drink", "sport")
    with pytest.warns(InputWarning, match="never occur apart"):
        assert len(read_corpus(save("a.tsv", content.replace(", ", "|"))).classes) == 3


def test_a_subfolder_hides_no_unlabelled_document(save, tmp_path):
    for name in ["a.txt", "old/2020/b.txt"]:
        save(name, name)
    assert read_corpus(tmp_path, labelled=False).texts == ["a.txt", "old/2020/b.txt"]
    (tmp_path / "a.txt").unlink()
    with pytest.warns(InputWarning, match="outermost folder.*old/2020/b.txt"):
        assert read_corpus(tmp_path).classes == ("old",)


def test_utf8_read_in_another_encoding_is_repaired(save):
    with pytest.warns(InputWarning, match="garbled.*line 2"):
        assert read_corpus(save("a.txt", "agua\nniño"), encoding="cp1252").texts[1] == "niño"
    for encoding in ["cp1252", "utf-16", "utf-8-sig", "UTF8"]:
        assert read_corpus(save("a.txt", "niño".encode(encoding)), encoding=encoding).texts == [
            "niño"
        ]


def test_a_text_cut_by_its_comma_is_noticed(save):
    with pytest.warns(InputWarning, match="more cells.*line 3"):
        read_corpus(save("a.csv", "label,text,url\nsport,A goal,\nfood,Rice, please,"))


def test_a_remark_beside_a_sheet_is_no_document(save):
    assert rows(save("a.xlsx", {"S": [["label", "text"], *TWO, [None, None, "note"]]})) == TWO


def test_one_column_cannot_be_text_and_label(save):
    with pytest.raises(InputError, match="both text and label"):
        read_corpus(save("a.csv", "label,text\na,x"), label_column="text")
