"""The statistics behind `evaluate` and `report`, against references and simulations."""

from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.model import background
from cltc_lib.model.assessment import average_precision
from cltc_lib.model.shares import share_intervals
from cltc_lib.transfer.task import Task


def test_average_precision_agrees_with_scikit_learn_where_scores_tie():
    rng = np.random.default_rng(0)
    for _ in range(20):
        truth, scores = np.r_[True, rng.random(30) < 0.3], rng.integers(6, size=31)
        expected = average_precision_score(truth, scores)
        assert average_precision(truth, scores) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("population", "audit", "found", "wrongly_given", "missed"),
    [
        (1000, 100, 20, 20, 20),
        (1000, 50, 0, 0, 40),
        (1000, 50, 40, 0, 0),
        (1000, 100, 1, 10, 3),
        (20_000, 30, 20, 355, 114),
        (20_000, 150, 4762, 2484, 2777),
        (160, 120, 30, 5, 3),
    ],
)
def test_intervals_hold_the_true_share(population, audit, found, wrongly_given, missed):
    kinds = [found, wrongly_given, missed, population - found - wrongly_given - missed]
    runs = 2000  # Each simulated audit takes the place of a class.
    ends = np.random.default_rng(0).multivariate_hypergeometric(kinds, audit, runs).cumsum(axis=1).T
    row = np.arange(audit)[:, None]
    predicted = row < ends[1]
    truth = (row < ends[0]) | (~predicted & (row < ends[2]))
    counted = np.full(runs, (found + wrongly_given) / population)
    estimate, low, high = share_intervals(counted, truth, predicted, population)
    share = (found + missed) / population
    assert np.mean((low <= share) & (share <= high)) >= 0.95
    assert abs(estimate.mean() - share) < 0.01 and np.mean(high - low) < 0.16
    assert (estimate > 0).all() or not counted.any()


def test_an_audit_of_everything_leaves_no_doubt():
    truth, predicted = np.random.default_rng(0).random((2, 50, 3)) < 0.3
    for row in share_intervals(predicted.mean(axis=0), truth, predicted, 50):
        assert row == pytest.approx(truth.mean(axis=0))


def made_up(prefix, size, rng):
    """Documents of three classes. Words follow Zipf's law, and each favours one class."""
    ranks = np.arange(300)
    labels = rng.integers(3, size=size)
    texts = []
    for label in labels:
        weights = np.where(ranks % 3 == label, 3, 1) / (ranks + 3)
        texts.append(
            " ".join(f"{prefix}{n}" for n in rng.choice(ranks, 15, p=weights / weights.sum()))
        )
    return Corpus(texts, [(str(label),) for label in labels])


def verdicts(words, documents, shuffle, keywords=False, runs=8):
    rng = np.random.default_rng(0)
    source, text = made_up("s", 200, rng), made_up("t", documents, rng)
    found = Counter()
    for _ in range(runs):
        listed = rng.permutation(300)[:words]
        column = rng.permutation(listed) if shuffle else listed
        pairs = Dictionary.from_pairs(
            (f"s{i}", f"t{j}") for i, j in zip(listed, column, strict=True)
        )
        task = Task(source, pairs, text, source.classes)
        found[
            background.checked(background.gather(task, keywords), task.distinct_text).verdict
        ] += 1
    return found


def test_the_check_tells_a_right_list_from_a_shuffled_one():
    assert verdicts(200, 80, shuffle=False) == {"agrees": 8}
    assert verdicts(200, 80, shuffle=True) == {"doubted": 8}


def test_the_check_says_when_it_cannot_tell():
    assert verdicts(200, 30, shuffle=True, runs=1) == {"cannot tell": 1}
    assert verdicts(10, 80, shuffle=True, runs=1) == {"cannot tell": 1}
    assert verdicts(200, 80, shuffle=True, keywords=True, runs=1) == {"cannot tell": 1}
    assert "doubted" not in verdicts(22, 60, shuffle=False)
