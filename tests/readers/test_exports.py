"""Files as other programs export them."""

import json
import subprocess
import sys

import pytest

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import iter_corpus, read_corpora, read_corpus
from cltc_lib.readers.dictionaries import read_dictionaries, read_dictionary
from cltc_lib.readers.labels import cell_labels

pytestmark = pytest.mark.filterwarnings("error")

SIX = "food money sport food+money money+sport food+sport"
TWICE = "food money sport food money sport"
CLEAN = "water=agua bread=pan child=niño market=mercado football=fútbol"
TWO = "water=agua bread=pan"


def labels(path, **options):
    return " ".join(map("+".join, read_corpus(path, **options).labels))


def pairs(path, language="es", source_language="en"):
    read = read_dictionary(path, source_language=source_language, target_language=language)
    return set(map("=".join, read.pairs()))


@pytest.mark.parametrize(
    ("name", "separator", "expected"),
    [
        ("label_studio.csv", None, SIX),
        ("doccano.csv", "#", SIX),
        ("select_multiple.csv", "space", SIX),
        ("fasttext.txt", None, SIX),
        ("numpy_numbers.csv", None, "3 7 12 3+7 7+12 3+12"),
    ],
)
def test_the_six(inputs, name, separator, expected):
    path = inputs / "corpora" / name
    assert labels(path, label_separator=separator) == expected
    texts = read_corpus(inputs / "corpora/doccano.csv", labelled=False).texts
    assert read_corpus(path, labelled=False).texts == texts


@pytest.mark.parametrize(
    ("name", "message", "expected"),
    [
        ("one_hot_cell.csv", "one-hot labels", "0 1 2 0 1 2"),
        ("one_hot_columns.csv", "one-hot columns", TWICE),
        ("whole_and_decimal.csv", "'1.0' to '1'", "1 2 3 1 2 3"),
        ("doccano.csv", "--label-separator '#'", SIX.replace("+", "#")),
        ("select_multiple.csv", "by spaces.*--label-separator space", SIX.replace("+", " ")),
    ],
)
def test_readings_that_are_told(inputs, name, message, expected):
    with pytest.warns(InputWarning, match=f"{name}: .*{message}"):
        assert labels(inputs / "corpora" / name, labelled=True) == expected


@pytest.mark.parametrize("name", ["one_hot_cell.csv", "one_hot_columns.csv", "doccano.csv"])
def test_batches_are_read_and_told_alike(inputs, name):
    path = inputs / "corpora" / name
    with pytest.warns(InputWarning) as told:
        whole = read_corpus(path).labels
        assert [row for part in iter_corpus(path, batch=1) for row in part.labels] == whole
    assert str(told[0].message) == str(told[1].message)


def test_wrapped_arrays_json_and_scraped_text(inputs):
    wrapped = read_corpus(inputs / "corpora/numpy_wrapped.csv").labels
    assert list(map(len, wrapped)) == [2, 4, 1]
    assert wrapped[1][2:] == ("sport_and_recreation", "travel_and_transport")
    assert labels(inputs / "corpora/array.json") == TWICE
    assert list(map(" ".join, read_corpus(inputs / "corpora/scraped.tsv").tokens)) == [
        "soup bread at the café",
        "the market fell again",
        "a football match café open",
        "rates 3 and prices 5",
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "[3 7]",
        "[ 3.  7.]",
        "(3, 7)",
        "{3,7}",
        'c("3", "7")',
        "array([3, 7])",
        "array(['3', '7'], dtype=object)",
        "[np.int64(3), np.str_('7')]",
        "{'choices': ['3', '7']}",
        '[{"choices": ["3"]}, {"choices": ["7"]}]',
        '{"3": 1.0, "5": 0.0, "7": true}',
    ],
)
def test_lists_as_programs_print_them(cell):
    assert cell_labels(cell) == ("3", "7")


def test_names_that_only_look_joined_or_numeric_stay(save):
    names = ["c#", "c", "human rights", "rights", "2.1", "2.10", "2", "02", "tv/radio", "tv"]
    path = save("a.tsv", "label\ttext\n" + "".join(f"{name}\tx\n" for name in names))
    assert labels(path) == " ".join(names)
    assert labels(path, label_separator="#") == " ".join(names)
    assert labels(save("a.tsv", "label\ttext\n[0, 1]\tx\n[1]\ty\n[0]\tz")) == "0+1 1 0"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tsv", "label\ttext\n[1, 0]\tx\n[0, 1]\ty", "0 1"),
        ("a.tsv", "label\ttext\n[1. 0. 1.]\tx\n[1. 0. 0.]\ty", "0+2 0"),
        ("a.tsv", "label\ttext\nTrue,False,False\tx\n0 0 1\ty", "0 2"),
        ("a.jsonl", '{"text": "x", "label": [0, 1]}\n{"text": "y", "label": [1, 1]}', "1 0+1"),
        ("a.csv", ",text,label_a,label_b\n0,x,True,False\n1,y,True,True", "a a+b"),
        ("a.jsonl", '{"text": "x", "a": 1, "b": 0}\n{"b": 1, "text": "y", "a": 0}', "a b"),
        ("a.xlsx", {"S": [["id", "text", "a", "b"], [1, "x", "x"], [2, "y", None, 1]]}, "a b"),
    ],
)
def test_other_one_hot_forms(save, name, content, expected):
    with pytest.warns(InputWarning, match="one-hot"):
        assert labels(save(name, content), labelled=True) == expected


def test_doubtful_one_hot_labels_are_refused(save):
    with pytest.raises(InputError, match="line 3.*one-hot"):
        read_corpus(save("a.tsv", "label\ttext\n[1, 0, 0]\tx\nsport\ty"))
    path = save("a.csv", "text,url,a,b\nx,u,1,0\ny,v,0,1")
    with pytest.raises(InputError, match="one-hot.*--label-column.*'a,b'"):
        read_corpus(path, labelled=True)
    assert labels(path, label_column="a, B") == "a b"
    with pytest.raises(InputError, match="line 2.*'url' holds 'u'"):
        read_corpus(path, label_column="a,url")


RECORDS = [{"text": "x", "label": "a"}, {"text": "y", "label": {"choices": ["a", "b"]}}]
TASKS = [
    {"data": {"text": text}, "annotations": [{"result": [{"value": {"choices": list(names)}}]}]}
    for text, names in [("x", "a"), ("y", "ab")]
]
COLUMNS = {"text": {"0": "x", "1": "y"}, "label": {"0": "a", "1": ["a", "b"]}}


@pytest.mark.parametrize("content", [RECORDS, {"n": 2, "data": RECORDS}, TASKS, COLUMNS])
@pytest.mark.parametrize("indent", [None, 2])
def test_shapes_of_json(save, content, indent):
    path = save("a.json", json.dumps(content, indent=indent))
    assert (labels(path), read_corpus(path).texts) == ("a a+b", ["x", "y"])


def test_a_fault_in_a_json_array_is_placed(save):
    with pytest.raises(InputError, match="line 3: not a JSON"):
        read_corpus(save("a.json", '[\n{"text": "x"},\n{"text" "y"}\n]'))
    with pytest.raises(InputError, match="record 2: .*nested"):
        read_corpus(save("a.json", '[{"text": "x"}, {"text": ["y"]}]'))


def test_several_files_are_joined(inputs, save):
    paths = [inputs / f"corpora/labelled_part_{n}.tsv" for n in (1, 2)]
    corpus = read_corpora(paths, labelled=True)
    assert (len(corpus), corpus.classes) == (8, ("food", "health", "money", "sport"))
    with pytest.warns(InputWarning, match="'Food' to 'food'"):
        corpus = read_corpora([paths[0], save("b.csv", "id,text,label\nk,x,Food")])
    assert (corpus.labels[-1], corpus.ids[-2:]) == (("food",), ["labelled_part_1.tsv:4", "k"])
    lists = [save("a.tsv", "water\tagua\t2"), save("b.tsv", "water\tagua\t1\nbread\tpan\t3")]
    assert read_dictionaries(lists).weights.data.tolist() == [2, 3]


def test_the_text_may_go_by_one_of_several_names(save):
    path = save("a.csv", "label,Words,text\na,x,y")
    assert read_corpus(path, text_column=("keywords", "words", "text")).texts == ["x"]
    with pytest.raises(InputError, match="no column 'keywords'"):
        read_corpus(path, text_column=("keywords", "keyword"))


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        (
            "index_and_languages.csv",
            "ace",
            "water=ie fire=apui house=rumoh fish=eungkot money=peng",
        ),
        ("part_of_speech.tsv", "es", f"{CLEAN} eat=comer"),
        ("target_language_first.csv", "spa", CLEAN),
        ("toolbox.txt", "es", f"{CLEAN} time=tiempo weather=tiempo"),
        ("html_glosses.tsv", "es", f"{CLEAN} child=niña"),
    ],
)
def test_sample_word_lists(inputs, name, language, expected, named):
    found = pairs(inputs / "dictionaries" / name, language if named else None)
    assert found == set(expected.split())


@pytest.mark.parametrize(
    "content",
    [
        "Español;English\nagua;water\npan;bread",
        "es,en\nagua,water\npan,bread",
        "Word (Spanish),Translation (English)\nagua,water\npan,bread",
        "Spanish word,English meaning\nagua,water\npan,bread",
        "French,English,Spanish\neau,water,agua\npain,bread,pan",
        "Title\n\nUnnamed: 0,eng_Latn,spa_Latn\n0,water,agua\n1,bread,pan",
        "word,Spanish\nwater,agua\nbread,pan",
        "water\tn.\tagua\nbread\tNOUN\tpan",
        "noun,water,agua\nnoun,bread,pan",
        "water\tagua\tn\nbread\tpan\tn",
        "water\tagua {f}\nbread [food]\tn. pan",
        "#separator:tab\n#html:true\nwater\t<i>noun</i><br><a href='x'>agua</a>\nbread\tp&#97;n",
        "water,<div>agua&nbsp;</div>\nbread,pan&nbsp;",
        "\\_sh v3.0\n\\lx agua\n\\g_Eng\n water\n\\g_Fra eau\n\\se pan\n\\sn 1\n\\ge bread",
    ],
)
def test_other_layouts_of_a_word_list(save, content):
    assert pairs(save("a.txt", content)) == set(TWO.split())


def test_words_that_look_like_a_header_are_words(save):
    found = pairs(save("a.tsv", "in\ten\nspanish\tespañol\nenglish\tinglés\nname\tnombre\nis\tes"))
    assert found == {"in=en", "spanish=español", "english=inglés", "name=nombre", "is=es"}
    assert pairs(save("a.tsv", "word\tpalabra\nnoun\tsustantivo\nwater\tagua\nbread\tpan")) > {
        "word=palabra",
        "noun=sustantivo",
    }


def test_doubtful_columns_of_a_word_list(save):
    path = save("a.csv", "English,French,German\nwater,eau,wasser")
    with pytest.raises(InputError, match="'French', 'German'.*--language"):
        pairs(path, None)
    assert pairs(path, "de", "fr") == {"eau=wasser"}
    with pytest.warns(InputWarning, match="another language than es: 'French'"):
        pairs(save("a.csv", "English,French\nwater,eau"))
    with pytest.warns(InputWarning, match="header: line 1"):
        assert pairs(save("a.csv", "Chitumbuka,POS,English\nmaji,n,water"), None) == {"water=maji"}
    with pytest.raises(InputError, match="parts of speech"):
        pairs(save("a.tsv", "water\tnoun\neat\tverb"))


def test_a_dash_is_standard_input():
    code = "from cltc_lib.readers.corpora import read_corpus as r; print(ascii(r('-').texts))"
    done = subprocess.run(
        [sys.executable, "-c", code], input="é\r\nb".encode(), capture_output=True
    )
    assert done.stdout.strip() == rb"['\xe9', 'b']"
