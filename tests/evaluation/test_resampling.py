"""Random halves and pooled intervals, up to a whole experiment on corpora of known origin."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.naive_bayes import MultinomialNB

from cltc_lib import Benchmark, compare
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.evaluation.intervals import Interval, pooled
from cltc_lib.evaluation.results import select
from cltc_lib.evaluation.splits import Halves
from cltc_lib.transfer.clnb import fit_clnb
from cltc_lib.transfer.scorer import LinearScorer

WORDS, LENGTH, SOURCE, TARGET = 12, 6, 60, 120
CHANCES = np.array([np.linspace(1, 3, WORDS), np.linspace(3, 1, WORDS)]) / (2 * WORDS)
"""The generator: for each of two equally likely classes, the chance of each word."""
DICTIONARY = Dictionary.from_pairs((f"en{n}", f"es{n}") for n in range(WORDS))


def documents(size, rng):
    classes = rng.integers(2, size=size)
    return rng.multinomial(LENGTH, CHANCES[classes]), classes


def written(counts, classes, language, family):
    """Documents as a corpus. Those of one ``family`` translate each other."""
    names = [f"{language}{n}" for n in range(WORDS)]
    words = [np.repeat(names, row).tolist() for row in counts]
    groups = [f"{family}{n}" for n in range(len(words))]
    labels = [("ab"[c],) for c in classes]
    return Corpus([" ".join(x) for x in words], labels, language, groups=groups, words=words)


def drawn_benchmark(rng, parallel, splits):
    target = documents(TARGET, rng)
    source = [part[:SOURCE] for part in target] if parallel else documents(SOURCE, rng)
    english = written(*source, "en", "t" if parallel else "s")
    return Benchmark("made", english, written(*target, "es", "t"), DICTIONARY, splits=splits)


def test_a_test_document_never_trains_in_either_language():
    benchmark = drawn_benchmark(np.random.default_rng(0), True, Halves(3))
    for split in benchmark.divided():
        assert not set(split.test.groups) & {*split.source.groups, *split.unlabelled.groups}
        assert len(split.test) + len(split.native) == TARGET
        assert not len(split.unlabelled.labels)


def test_smaller_shares_keep_the_test_half_and_train_the_languages_on_different_groups():
    data = drawn_benchmark(np.random.default_rng(0), True, None)
    halves = Halves(2)(data.source, data.target, 0)
    quarters = Halves(5, source=0.25, train=0.25)(data.source, data.target, 0)
    for half, quarter in zip(halves, quarters, strict=False):
        assert half.test.groups == quarter.test.groups
        assert set(quarter.source.groups) < set(half.source.groups)
        assert not set(quarter.source.groups) & set(quarter.native.groups)
    with pytest.raises(InputError, match="source must be"):
        Halves(source=0.75)


def test_every_run_has_its_own_source_and_dictionary_and_methods_share_them():
    met = {"one": [], "other": []}

    def spy(name):
        def fit(task):
            met[name].append((tuple(task.labelled.groups), tuple(task.dictionary.pairs())))
            return fit_clnb(task)

        return fit

    benchmark = drawn_benchmark(np.random.default_rng(0), False, Halves(4))
    runs = compare({name: spy(name) for name in met}, benchmark, [0.5])
    assert met["one"] == met["other"]
    assert [len(set(parts)) for parts in zip(*met["one"], strict=True)] == [4, 4]
    assert set(runs["overlap"]) == {1}


def rows_of(scores):
    """Result rows from {(language, method): the score of each run}."""
    rows = [
        (language, method, run, value)
        for (language, method), values in scores.items()
        for run, value in enumerate(values)
    ]
    frame = pd.DataFrame(rows, columns=["language", "method", "run", "value"])
    return frame.assign(dataset="made", variant="").sample(frac=1, random_state=0)


def test_languages_are_averaged_within_a_run_and_only_if_complete():
    a, b, c, d = np.random.default_rng(0).random((4, 8))
    runs = rows_of({("es", "x"): a, ("es", "y"): b, ("fr", "x"): c, ("fr", "y"): d, ("de", "x"): a})
    found = pooled(runs, {"method": "x"}, {"method": "y"})["made"]
    wanted = stats.ttest_rel((a + c) / 2, (b + d) / 2).confidence_interval()
    assert (found.low, found.high) == pytest.approx(wanted)
    means = {language: each.mean for language, each in found.languages.items()}
    assert means == pytest.approx({"es": np.mean(a - b), "fr": np.mean(c - d)})
    assert pooled(runs, {"method": ["x", "absent"]}, {"method": "y"}) == {}
    assert pooled(runs[:0], {"method": "x"}, {"method": "y"}, series="unknown") == {}


def test_a_list_of_values_is_a_mean_and_a_list_of_selections_a_sum():
    runs = rows_of({("es", "x"): [1, 1], ("es", "y"): [3, 3], ("es", "z"): [10, 10]})
    x, y, z = ({"method": name} for name in "xyz")
    assert pooled(runs, z, {"method": ["x", "y"]})["made"].mean == 8
    assert pooled(runs, z, [x, y])["made"].mean == 6


def test_the_mean_of_two_estimates_has_welchs_interval():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=6), 3 * rng.normal(size=11)
    found = Interval.mean_of([Interval.of(a), Interval.of(b)]).at(0.99)
    wanted = stats.ttest_ind(a / 2, -b / 2, equal_var=False).confidence_interval(0.99)
    assert (found.low, found.high) == pytest.approx(wanted)


@pytest.fixture(scope="module")
def true_gain():
    """What half a dictionary gains over guessing, by scikit-learn on endless fresh documents."""
    rng, accuracies = np.random.default_rng(1), []
    for _ in range(400):
        listed = rng.permutation(WORDS)[: WORDS // 2]
        (train, classes), (test, truth) = documents(SOURCE // 2, rng), documents(300, rng)
        model = MultinomialNB().fit(train[:, listed], classes)
        accuracies.append(np.mean(model.predict(test[:, listed]) == truth))
    return np.mean(accuracies) - 0.5


@pytest.mark.parametrize("parallel", [False, True])
def test_the_interval_covers_the_truth_of_a_known_generator(true_gain, parallel):
    rng = np.random.default_rng(0)
    frames = []
    for number in range(40):
        benchmark = drawn_benchmark(rng, parallel, Halves(8))
        runs = compare(["DictOnly", "Untranslated"], benchmark, [0.5], seed=number)
        frames.append(runs.assign(dataset=str(number)))
    sides = {"method": "DictOnly"}, {"method": "Untranslated"}
    found = list(pooled(pd.concat(frames), *sides, metric="accuracy").values())
    assert np.mean([x.low < true_gain < x.high for x in found]) >= 0.9


def test_where_only_the_test_documents_vary_the_error_is_that_of_the_whole_corpus():
    """For a classifier that learns nothing, theory gives the error: that of a binomial share."""
    knowing = LinearScorer(DICTIONARY.target, np.log(CHANCES.T), np.zeros(2))
    benchmark = drawn_benchmark(np.random.default_rng(0), False, Halves(300))
    runs = select(compare({"Knowing": lambda task: knowing}, benchmark), metric="accuracy")
    found = Interval.of(runs["value"], overlap=runs["overlap"].max())
    assert found.error == pytest.approx(np.sqrt(found.mean * (1 - found.mean) / TARGET), rel=0.1)
