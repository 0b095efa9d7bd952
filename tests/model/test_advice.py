import re
import warnings

import pytest

from cltc_lib import CrossLingualClassifier
from cltc_lib.datasets.example import FOLDER
from cltc_lib.readers.corpora import read_corpus

WORDS, SPANISH = FOLDER / "words.tsv", FOLDER / "spanish.tsv"


def trained(dictionary=WORDS, X=FOLDER / "english.tsv", y=None, unlabelled=SPANISH, **settings):
    """The report of a training, and its warnings as one text."""
    classifier = CrossLingualClassifier(dictionary, **{"method": "CLMM", **settings})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        classifier.fit(X, y, unlabelled=unlabelled)
    return classifier.report_, "\n".join(str(each.message) for each in caught)


def test_sound_inputs_get_no_warning_and_are_told_about_vectors():
    report, warned = trained(method="Adaptive")
    assert warned == "" and "Source vectors: none" in report
    assert "Vectors: CLMM uses none" in trained()[0]


def test_coverage_by_hand():
    pairs = {"goal": "gol", "weekend": "fin de semana", "bank": "banco"}
    text = ["gol gol y", "el fin", "fin de semana", "no sé"]
    report, _ = trained(pairs, ["a goal", "the old bank"], ["x", "y"], text)
    assert "40.0% of the words of the labelled text and 50.0% of those of the unlabelled" in report
    assert "50% of the unlabelled documents" in report


def test_coverage_leaves_out_what_is_set_aside(english):
    spanish = list(read_corpus(SPANISH).texts)

    def figures(text):
        report, _ = trained(unlabelled=text, method="Adaptive")
        (line,) = [line for line in report.splitlines() if line.startswith("Coverage")]
        return [float(share) for share in re.findall(r"([\d.]+)%", line)]

    mixed = spanish + list(english.texts) + ["qué tal"] * 100
    assert figures(mixed) == pytest.approx(figures([*spanish, "qué tal"]), abs=1)


def test_unlabelled_text_that_is_all_in_the_source_language_is_noticed(english):
    half, other = english.take(range(0, 120, 2)), english.take(range(1, 120, 2))
    inputs = {"X": half.texts, "y": [labels[0] for labels in half.labels]}
    message = "seems to be in the language of the labelled text"
    assert message in trained(**inputs, unlabelled=other.texts)[1]
    assert message not in trained(**inputs)[1]


def test_unusable_pairs_are_counted_and_shown():
    pairs = {"team": "equipo", "match": "partido de liga", "zebra": "cebra", "gnu": "ñu"}
    report, warned = trained(pairs)
    assert "1 of 4 pairs are usable" in report and "only 1 usable pair" in warned
    assert "needs (1): match = partido de liga." in report
    assert "labelled text (2): zebra = cebra, gnu = ñu." in report
    assert "2 of 4 pairs are usable" in trained(pairs, method="Adaptive")[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"unlabelled": ["банк и команда"] * 200}, "in Cyrillic script, but the dictionary is in"),
        ({"unlabelled": ["timu ilishinda"] * 150 + ["gol equipo"] * 50}, "only 25% of the"),
        ({"unlabelled": ["el equipo"] * 20}, "got 20 documents;"),
        ({"unlabelled": None}, "got no documents;"),
        ({"X": ["team"] * 6 + ["bank"], "y": ["sport"] * 6 + ["mony"]}, "learnt: mony (1);"),
        ({"X": ["team", "bank", "x"], "y": ["a", "b", None]}, "no label were left out (1)"),
        ({"target_vectors": "trained"}, "CLMM does not use target vectors"),
        ({"method": "kNN"}, "target vectors trained on under 100,000 words"),
    ],
)
def test_what_will_hurt_is_warned_of(change, message):
    assert message in trained(**change)[1]


def test_training_says_that_it_trained_vectors_and_which_pairs_have_them():
    report, _ = trained(method="RidgeReg", max_words=300)
    assert "Target vectors: trained here on" in report and "the first 300 words" in report
    assert "of 80 pairs have both vectors; not " in report
