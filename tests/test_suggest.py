from collections import Counter

import numpy as np
import pytest
from scipy import sparse

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.suggest import suggest, usefulness

SPORT = ["The Goal came in 1990", "the goal and the match", "the goal won the match and cup"]
CORPUS = Corpus(
    [*SPORT * 10, "the vote and the law", "the vote in the senate"],
    [("sport",)] * 30 + [("politics",)] * 2,
)


def test_usefulness_by_hand():
    found = usefulness(
        sparse.csr_array([[3.0], [1], [1], [0]]), np.eye(2, dtype=bool)[[0, 0, 1, 1]]
    )
    ratio = np.log(1.05 / 0.55)
    np.testing.assert_allclose(found, [[0.5 * ratio * 0.5**4, 0]])


def test_a_small_class_gets_as_many_words_as_a_large_one():
    found = suggest(CORPUS, 6)
    assert Counter(each.label for each in found) == {"sport": 3, "politics": 3}
    assert {each.word for each in found[:2]} == {"goal", "vote"}
    assert suggest(CORPUS, 3) == found[:3]


def test_no_repeats_numbers_or_words_of_every_document():
    words = [each.word for each in suggest(CORPUS, 1000)]
    assert len(words) == len(set(words))
    assert {"the", "1990"}.isdisjoint(words)


def test_skipped_words_are_matched_in_any_case():
    assert {each.word for each in suggest(CORPUS, 2, skip=["GOAL"])} == {"match", "vote"}


def test_examples_are_short_and_as_written():
    corpus = Corpus(["x " * 50 + "A Goal! " + "y " * 50, "a vote"], [("sport",), ("politics",)])
    (example,) = [each.example for each in suggest(corpus, 2) if each.word == "goal"]
    assert example == "x x x x x A Goal! y y y y y y"


@pytest.mark.parametrize(("corpus", "n"), [(CORPUS, 0), (CORPUS.take([0, 1]), 5)])
def test_bad_requests_are_refused(corpus, n):
    with pytest.raises(InputError):
        suggest(corpus, n)


def test_rows_go_to_words_before_names_and_never_to_further_forms_or_a_footer():
    footer = "follow our sport desk on the web for more stories"
    days = [
        "first",
        "second",
        "third",
        "fourth",
        "fifth",
        "sixth",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
    ]
    texts = [f"two goals and a {day} goal for Rovers on the {day}. {footer}" for day in days]
    corpus = Corpus([*texts, "a vote for the law", "the vote"], [("sport",)] * 10 + [("law",)] * 2)
    words = [each.word for each in suggest(corpus, 100) if each.label == "sport"]
    assert words[-1] == "rovers" and len({"goal", "goals"} & set(words)) == 1
    assert {"follow", "desk", "stories"}.isdisjoint(words)
    assert "goals" not in [each.word for each in suggest(corpus, 100, skip=["goal"])]
