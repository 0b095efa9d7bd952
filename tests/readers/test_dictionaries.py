import csv
import io
import random

import pytest

from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.dictionaries import cell_entries, check_direction, read_dictionary
from cltc_lib.readers.vectors import read_vectors
from cltc_lib.text import tokenise

pytestmark = pytest.mark.filterwarnings("error")


def parse(text):
    return [tuple(pair.split("=")) for pair in text.split(",")]


CLEAN = parse("water=agua,bread=pan,child=niño,market=mercado,football=fútbol")
THREE = parse("water=agua,child=niño,child=niña")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("clean.tsv", CLEAN),
        ("spaces.txt", CLEAN),
        ("bom_crlf.tsv", CLEAN),
        ("blank_and_repeat.tsv", CLEAN),
        ("mixed_case.tsv", CLEAN),
        ("decomposed.tsv", CLEAN),
        ("multiword.tsv", CLEAN + parse("ice cream=helado,weekend=fin de semana")),
        ("null_nan_words.tsv", CLEAN + parse("null=nulo,nan=abuela,none=ninguno,na=sodio")),
        ("unknown_word.tsv", CLEAN + parse("cloud=nube")),
        ("reversed.tsv", [pair[::-1] for pair in CLEAN]),
    ],
)
def test_sample_files(inputs, name, expected):
    assert read_dictionary(inputs / "dictionaries" / name).pairs() == expected


@pytest.mark.parametrize("name", ["missing_side.tsv", "mixed_separators.txt"])
def test_sample_files_with_a_warning(inputs, name):
    with pytest.warns(InputWarning, match=f"{name}.*line 3"):
        assert read_dictionary(inputs / "dictionaries" / name).pairs() == CLEAN


@pytest.mark.parametrize(
    ("name", "message"), [("multiword_spaces.txt", "line 6.*ambiguous"), ("empty.tsv", "no pairs")]
)
def test_sample_files_that_are_refused(inputs, name, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_dictionary(inputs / "dictionaries" / name)


def test_swapped_columns_are_named(inputs):
    english = read_vectors(inputs / "vectors/english_2d.vec").words
    spanish = read_vectors(inputs / "vectors/clean.vec").words
    right = Dictionary.from_pairs(CLEAN)
    for words in [(english, spanish), (english, []), ([], spanish), (english + spanish, spanish)]:
        check_direction(right, *words, "words.tsv")
        with pytest.raises(InputError, match="words.tsv: 0 of 5 pairs found.*swapped"):
            check_direction(right.swapped(), *words, "words.tsv")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "water,agua\nchild,niño;niña"),
        ("a.csv", "sep=;\nwater;agua\nchild;niño, niña\n;\n"),
        ("a.csv", 'My list,\nTarget,Source\nagua,water\n"niño / niña",child'),
        ("a.csv", "word,Translation,translation 2\nwater,agua\nchild,niño,niña"),
        ("a.txt", "# My own list\nsource  target\nwater agua\nchild niño\nchild niña"),
        ("a.txt", "Water - agua.\nchild - niño (boy), niña (girl, young)"),
        ("a.txt", "1. water - agua\n2) child - niño\n- child - niña"),
        ("a.csv", "No,English word,Spanish translation\n1,water,agua\n2,child,niño;niña"),
        ("a.csv", "word,Translation (es),back translation\nwater,agua,rain\nchild,niño;niña,kid"),
        ("a.csv", "word,Spanish,class,example\nwater,agua,a,b\nchild,niño;niña,a,b"),
        ("a.txt", "water=agua\nchild = niño; niña"),
        ("a.md", "| word | translation |\n| water | agua |\n| child | niño, niña |"),
        ("a.xlsx", {"S": [[], [None, "water", "agua"], [None, "child", "niño\nniña"]]}),
    ],
)
def test_ordinary_layouts(save, name, content):
    assert read_dictionary(save(name, content)).pairs() == THREE


@pytest.mark.parametrize("delimiter", [",", ";", "\t", None])
def test_a_suggested_sheet_filled_in_part(save, delimiter):
    rows = [
        ["word", "class", "example", "translation"],
        ["water", "food", '\'=Bread, "rice"; water', "Agua "],
        ["coach", "sport", "said the coach", ""],
        ["goal", "sport", "a goal", "#N/A"],
        ["bank", "money", "the bank", "?"],
        ["child", "food", "a child\neats", "niño, niña"],
    ]
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter or ",").writerows(rows)
    path = save("a.csv", stream.getvalue()) if delimiter else save("a.xlsx", {"S": rows})
    with pytest.warns(InputWarning, match="line 3 .'coach'., line 4 .'goal'., line 5 .'bank'.$"):
        assert read_dictionary(path).pairs() == THREE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("English,Castellano\n", "header: line 1"),
        ("en,es\n", "header: line 1"),
        ("ice cream,\n", "line 1 .'ice cream'"),
        ("cloud,n/a\n", "line 1 .'cloud'"),
        ("out of order\n", "ambiguous.*line 1"),
        ("water,agua,a noun\n", "ignored.*line 1 .'a noun'"),
        ("cloud,nube,0\n", "weight 0.*line 1"),
        ("cloud,nube\nsource,target\n", "above the header.*line 1"),
        ("a,\n" * 7, r"line 5 \('a'\), \.\.\. 7 in all"),
    ],
)
def test_doubts_are_told(save, content, message):
    with pytest.warns(InputWarning, match=message):
        assert (
            read_dictionary(save("a.csv", content + "water,agua\nchild,niño|niña")).pairs() == THREE
        )


def test_an_untranslated_phrase_is_not_a_pair(save):
    with pytest.warns(InputWarning, match="ambiguous.*line 2"):
        read = read_dictionary(save("a.tsv", "hot dog\tperrito\nice cream"))
    assert read.pairs() == [("hot dog", "perrito")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,1\nc,d,nan", "line 2: 'nan' is not a weight"),
        ("a,b,-1", "line 1: '-1' is not a weight"),
        ("a,b,1e999", "line 1: '1e999' is not a weight"),
        ("a;b;1,234", "line 1.*ambiguous"),
        ("1,water,agua\n2,bread,pan", "line 1: column 1 holds numbers"),
        ("word,translation,class\nchild,niño, niña,food", "line 2: more cells"),
        ("word,translation\nwater,\n", "no pairs; fill in"),
        ("water agua\nwindows windows 10", "line 2.*ambiguous"),
    ],
)
def test_refusals(save, content, message):
    with pytest.raises(InputError, match=f"a.csv.*{message}"):
        read_dictionary(save("a.csv", content))


def test_entries_meet_the_tokens_of_their_language(save):
    path = save("a.tsv", "mountain\tТоғ\nart\t'SAN’AT'\nspeed\tkm/h\nmany\t10,000")
    targets = read_dictionary(path, target_language="uz").target
    assert list(targets) == [*tokenise("togʻ sanʼat", "uz"), "km/h", "10,000"]


def test_weighted_pairs_come_back(save):
    rng = random.Random(0)
    for _ in range(200):
        words = ["".join(rng.choices("abñọж", k=5)) for _ in range(8)]
        pairs = {(rng.choice(words), rng.choice(words)): rng.uniform(0.01, 1) for _ in range(6)}
        delimiter, point = rng.choice(["\t.", "\t,", " .", " ,", ",.", ";.", ";,"])
        rows = [["source", "target", "weight"]] * rng.randint(0, 1)
        rows += [[*pair, str(weight).replace(".", point)] for pair, weight in pairs.items()]
        read = read_dictionary(save("a.txt", "\n".join(map(delimiter.join, rows))))
        assert dict(zip(read.pairs(), read.weights.data, strict=True)) == pairs


def test_a_sheet_whose_cells_slipped_is_noticed(save):
    with pytest.warns(InputWarning, match="fewer cells.*line 2 .'food'"):
        read_dictionary(save("a.tsv", "word\ttranslation\tclass\texample\nwater\tfood\tin water"))
    with pytest.warns(InputWarning, match="no name.*line 2"):
        path = save("a.xlsx", {"S": [["word", "translation"], ["water", "agua", "I think"]]})
        assert read_dictionary(path).pairs() == THREE[:1]


def test_the_wrong_format_or_encoding_gives_no_silent_pairs(save):
    with pytest.raises(InputError, match="a.json.*JSON"):
        read_dictionary(save("a.json", '{"water": "agua", "bread": "pan"}'))
    with pytest.warns(InputWarning, match="garbled.*line 1"):
        read = read_dictionary(save("a.tsv", "child\tniño"), encoding="cp1252")
    assert read.pairs() == [("child", "niño")]


@pytest.mark.parametrize(
    ("cell", "entries"),
    [
        ("agua f.", ["agua"]),
        ("niño m., niña nf. (girl)", ["niño", "niña"]),
        ("[[pan]], [[barra#Spanish|barra]] [rare]", ["pan", "barra"]),
        ("100 m.; p. m.; vitamina f", ["100 m", "p. m", "vitamina f"]),
    ],
)
def test_a_printed_dictionarys_marks_are_no_part_of_a_word(cell, entries):
    assert cell_entries(cell, "es") == entries
