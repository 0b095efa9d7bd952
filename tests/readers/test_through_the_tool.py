"""What the readers accept has the same effect, further on, as the clean files."""

import csv
import io
import json
import re
import unicodedata

import numpy as np
import pytest

from cltc_lib import datasets
from cltc_lib.datasets.example import FOLDER
from cltc_lib.readers.dictionaries import read_dictionary

pytestmark = pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.setattr(datasets, "pretrained_available", lambda language="en": False)
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def train(cltc):
    def run(labelled, dictionary, *options):
        files = "--labelled", labelled, "--dictionary", dictionary
        return cltc("train --model model", *files, *options).err

    return run


@pytest.fixture
def predict(cltc):
    def run(file):
        return list(csv.DictReader(io.StringIO(cltc("predict model", file).out), delimiter="\t"))

    return run


@pytest.fixture
def extend(cltc, inputs):
    def run(words, *options, target="clean.vec", fails=False):
        files = ["--dictionary", inputs / "dictionaries" / words]
        files += ["--source-vectors", inputs / "vectors/english_2d.vec"]
        files += ["--target-vectors", inputs / "vectors" / target]
        return cltc("extend", *files, *options, fails=fails)

    return run


def as_european_csv(rows):
    stream = io.StringIO()
    table = [["My data", ""], [name.upper() for name in rows[0]], ["", ""], *rows[1:]]
    csv.writer(stream, delimiter=";").writerows(table)
    return ".csv", "\ufeff" + unicodedata.normalize("NFD", stream.getvalue())


def as_workbook(rows):
    return ".xlsx", {"Sheet": [["My data"], [], *(["remark", *row[::-1]] for row in rows)]}


def as_typed(rows):
    if "text" not in rows[0]:
        return ".txt", "\r\n".join(f"{a.title()} - {b.upper()} " for a, b in rows[1:])
    return ".jsonl", "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])


def test_ordinary_variants_give_the_same_predictions(train, predict, save):
    def predictions(labelled, words, unlabelled):
        train(labelled, words, "--unlabelled", unlabelled, "--language", "es")
        return predict(unlabelled)

    clean = [FOLDER / name for name in ("english.tsv", "words.tsv", "spanish.tsv")]
    expected = predictions(*clean)
    assert len({row["label"] for row in expected}) > 2
    for variant in as_european_csv, as_workbook, as_typed:
        files = []
        for path in clean:
            rows = list(csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t"))
            ending, content = variant(rows)
            files.append(save(path.stem + ending, content))
        assert predictions(*files) == expected, variant.__name__


def test_an_empty_text_keeps_its_place_and_is_marked(train, predict, inputs):
    corpus = inputs / "corpora/empty_text.tsv"
    train(corpus, inputs / "dictionaries/clean.tsv", "--method", "Untranslated")
    rows = predict(corpus)
    assert [row["note"] for row in rows] == ["", "", "no known words", "", "", ""]
    assert [row["label"] for row in rows[3:]] == ["money", "sport", "food"]
    assert np.isfinite([float(row["score"]) for row in rows]).all()


def test_phrases_that_a_method_cannot_use_are_reported(train, inputs):
    words = inputs / "dictionaries/multiword.tsv"
    report = train(inputs / "corpora/clean.tsv", words, "--method", "DictOnly")
    assert "ice cream = helado" in report and "weekend = fin de semana" in report


def test_cyrillic_against_a_latin_list_is_warned_of_unless_it_is_uzbek(train, inputs, save):
    files = inputs / "corpora/clean.tsv", save("a.tsv", "football\tsan'at\nmarket\to'zbek")
    options = "--unlabelled", inputs / "text/uzbek_cyrillic.txt", "--method", "DictOnly"
    assert re.search("warning: .*coverage.*Cyrillic", train(*files, *options))
    assert "100% of the unlabelled" in train(*files, *options, "--language", "uz")


@pytest.mark.parametrize("words", ["clean.tsv", "mixed_case.tsv", "decomposed.tsv"])
def test_two_dimensions_map_to_three_and_a_zero_vector_is_never_offered(extend, save, words):
    result = extend(words, target="zero_vector.vec")
    extended = read_dictionary(save("a.tsv", result.out))
    assert "5 of 5 pairs" in result.err
    assert set(extended.target) == {"agua", "pan", "niño", "mercado", "fútbol"}
    assert np.isfinite(extended.weights.data).all()


def test_a_pair_without_a_vector_is_reported_and_still_translates(extend, save):
    result = extend("unknown_word.tsv")
    assert "5 of 6 pairs" in result.err and "nube" in result.err
    assert ("cloud", "nube") in read_dictionary(save("a.tsv", result.out)).pairs()


def test_swapped_columns_are_refused(extend):
    refusal = extend("reversed.tsv", fails=True).err
    assert re.search("reversed.tsv: 0 of 5 pairs found.*swapped", refusal)


@pytest.mark.parametrize("method", ["RidgeReg", "TransLP", "CCA", "kNN", "Procrustes"])
def test_no_method_needs_equal_dimensions(extend, save, method):
    result = extend("clean.tsv", "--method", method)
    assert ("water", "agua") in read_dictionary(save("a.tsv", result.out)).pairs()
