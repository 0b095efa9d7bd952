from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB

from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.selection import choose, rehearsal, rehearse
from cltc_lib.transfer.clnb import fit_clnb, fit_untranslated

WORDS = [a + b for a in "abcdefgh" for b in "abcdefgh"]
GRID = {"smoothing": [100.0, 10.0, 0.1]}


@pytest.fixture
def benchmark():
    """A common class and a rare one, which heavy smoothing drowns."""
    rng = np.random.default_rng(0)
    labels = [("rare",) if i % 8 == 0 else ("common",) for i in range(160)]
    texts = [" ".join(rng.choice(WORDS[:20] if x == ("rare",) else WORDS, 8)) for x in labels]
    target = Corpus(["xaa", "xhh"], [("rare",), ("common",)], "fr")
    dictionary = Dictionary.from_pairs((word, f"x{word}") for word in WORDS)
    return Benchmark("toy", Corpus(texts, labels, "en"), target, dictionary)


def test_the_choice_is_what_scikit_learn_finds_best_on_the_held_out_half(benchmark):
    (split,) = rehearsal(benchmark).divided()
    assert sorted([*split.source.texts, *split.test.texts]) == sorted(benchmark.source.texts)
    words = vocabulary(split.source.tokens)
    expected = []
    for smoothing in GRID["smoothing"]:
        model = MultinomialNB(alpha=smoothing)
        model.fit(count(split.source.tokens, words), np.ravel(split.source.labels))
        guesses = model.predict(count(split.test.tokens, words))
        expected.append(f1_score(np.ravel(split.test.labels), guesses, average="macro"))
    # A one-to-one dictionary loses nothing on its round trip, so both methods are the same.
    for fit in fit_untranslated, fit_clnb:
        np.testing.assert_allclose(rehearse(fit, GRID, benchmark), expected)
        assert choose(fit, GRID, benchmark) == {"smoothing": 0.1}


def test_the_target_text_plays_no_part(benchmark):
    other = replace(benchmark, target=Corpus(["xab xac"], [("common",)], "fr"))
    assert rehearse(fit_clnb, GRID, other).equals(rehearse(fit_clnb, GRID, benchmark))


def test_a_tie_goes_to_the_first_listed(benchmark):
    assert choose(fit_clnb, {"k": [30, 3]}, benchmark) == {"k": 30}
