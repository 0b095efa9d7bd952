"""The former experiments on Adaptive, on a model-written world in place of the news."""

import numpy as np
import pytest
from cltc_lib.evaluation.adaptation import budget, comparison, strain
from sklearn.metrics import accuracy_score

from cltc_lib import load_benchmark
from cltc_lib.corpus import Corpus
from cltc_lib.datasets import low_resource, topics
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.results import KEY, select
from cltc_lib.publishing import headline
from cltc_lib.publishing.verdicts import stored_runs
from cltc_lib.transfer.adaptive import fit_adaptive
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

SETTING = {"vectors": "auto", "seed": 0}
CLASSES = ("health", "politics", "sports")
ENGLISH, FOREIGN = (
    [f"{first}{a}{b}" for a in letters for b in letters[:3]]
    for first, letters in (("b", "acdefghi"), ("z", "rstuvwxy"))
)


def articles(language, split):
    rng = np.random.default_rng(list(f"{language}{split}".encode()))
    words, own = ENGLISH if language == "eng" else FOREIGN, np.arange(30) % 3
    drawn = [3 * rng.integers(8, size=9) + rng.choice([c, c, c, 0, 1, 2], 9) for c in own]
    texts = [" ".join(words[w] for w in row) for row in drawn]
    ids = [f"{split}{i}" for i in range(30)]
    return Corpus(texts, [(CLASSES[c],) for c in own], language, ids, ids)


@pytest.fixture(autouse=True)
def world(monkeypatch):
    def vectors(words):
        return Vectors(tuple(words), np.random.default_rng(0).normal(size=(24, 6))).standardised()

    pairs = Dictionary.from_pairs(zip(ENGLISH[:12], FOREIGN[:12], strict=True))
    monkeypatch.setattr(topics, "masakhanews", articles)
    monkeypatch.setattr(low_resource, "lexicon", lambda *_: pairs)
    monkeypatch.setattr(low_resource, "word_vectors", lambda *_: vectors(ENGLISH))
    monkeypatch.setattr(low_resource, "text_vectors", lambda *_: vectors(FOREIGN))


def test_side_by_side_measures_fit_adaptive_beside_its_rivals():
    runs = comparison.side_by_side("masakhanews", ["lin"], ["CLNB.RidgeReg"], **SETTING)
    assert {"self-trained", "linear", "no dictionary"} < set(runs["variant"])
    b = load_benchmark("masakhanews", "lin")
    (split,) = b.divided()
    task = Task(split.source, b.dictionary, split.unlabelled, b.classes, False, b.source_vectors)
    chosen = fit_adaptive(task).scores(split.test.tokens).argmax(axis=1)
    expected = accuracy_score(split.test.indicator(CLASSES).argmax(axis=1), chosen)
    ours = select(runs, method="Adaptive", variant="", metric="accuracy")
    assert ours["value"].item() == expected > 0.5


def test_a_budget_has_a_row_for_each_choice_of_words():
    runs = budget.sweep("masakhanews", ["lin"], [4], samples=2, **SETTING)
    assert not runs.duplicated([*KEY, "run"]).any()
    assert sorted(select(runs, variant="4 random words", metric="accuracy")["run"]) == [0, 1]
    assert "4 suggested words, no self-training" in set(runs["variant"])


def test_strain_keeps_its_variants():
    less = strain.given_less("masakhanews", ["lin"], **SETTING)
    assert {"no unlabelled text", "unfiltered classes"} < set(less["variant"])
    uneven = strain.uneven(["lin"], **SETTING)
    assert set(select(uneven, variant="lopsided, no class shares")["topic"]) == set(CLASSES)


def test_the_headline_methods_keep_their_names():
    rows = headline.accuracies(stored_runs())
    assert set(select(rows, name="Adaptive, this book")["method"]) == {"Adaptive"}
    assert set(select(rows, name="MonoTrain, with target labels")["variant"]) == {"linear"}
