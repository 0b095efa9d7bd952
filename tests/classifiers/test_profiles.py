import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.metrics import f1_score
from sklearn.utils.estimator_checks import check_estimator

from cltc_lib.classifiers.decisions import best_thresholds, multi
from cltc_lib.classifiers.profiles import chi_squared, tune
from cltc_lib.classifiers.rocchio import Rocchio
from cltc_lib.classifiers.winnow import Winnow


@pytest.fixture
def marked():
    """Term c marks class c; the other terms are loud noise."""
    rng = np.random.default_rng(0)
    labels = np.arange(90) % 3
    noise = 4.0 * (rng.random((90, 40)) < 0.3)
    return sparse.csr_array(np.hstack([2 * np.eye(3)[labels], noise])), labels


@pytest.mark.parametrize("estimator", [Winnow(), Rocchio()], ids=str)
def test_scikit_learns_checks_pass(estimator):
    results = check_estimator(estimator, on_skip=None, on_fail=None)
    assert len(results) > 50
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_chi_squared_agrees_with_scipy(marked):
    documents, labels = marked
    found = chi_squared(documents, np.eye(3, dtype=bool)[labels])
    for term in range(8):
        for c in range(3):
            table = stats.contingency.crosstab(documents.toarray()[:, term] > 0, labels == c).count
            assert found[term, c] == pytest.approx(stats.chi2_contingency(table, False).statistic)


@pytest.mark.parametrize("algorithm", [Winnow, Rocchio])
def test_each_class_keeps_its_own_terms(algorithm, marked):
    documents, labels = marked
    model = algorithm(terms=1).fit(documents, labels)
    assert np.argwhere(model.profiles_).tolist() == [[0, 0], [1, 1], [2, 2]]
    assert (model.predict_multi(documents) == np.eye(3)[labels]).all()
    assert not model.predict_multi(np.zeros((1, 43))).any()


@pytest.mark.parametrize("grid", [[None, 1], [1, None]])
def test_tuning_finds_the_better_setting_and_leaves_the_original(grid, marked):
    documents, labels = marked
    original = Rocchio(terms=7)
    assert tune(original, {"terms": grid}, documents, np.eye(3, dtype=bool)[labels]).terms == 1
    assert original.terms == 7


@pytest.mark.parametrize("seed", range(5))
def test_no_cut_beats_the_best_threshold_even_with_ties(seed):
    rng = np.random.default_rng(seed)
    scores, truth = rng.integers(6, size=(25, 2)).astype(float), rng.random((25, 2)) < 0.4
    for column, wanted, cut in zip(scores.T, truth.T, best_thresholds(scores, truth), strict=True):
        best = max(f1_score(wanted, column > other) for other in range(-1, 5))
        assert f1_score(wanted, column > cut) == pytest.approx(best)


def test_multi_ranks_by_margin_over_each_threshold():
    accepted = multi(np.array([[9.0, 3, 4, 5, 0]]), np.array([8.5, 1, 1, 1, 0]))
    assert accepted.tolist() == [[False, True, True, True, False]]
