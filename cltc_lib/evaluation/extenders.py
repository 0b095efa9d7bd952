"""The one protocol for dictionary extension (Xu et al., section 4.1): the twin of ``compare``."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from cltc_lib.errors import InputError, MethodError, require
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.experiment import by_label, check_design, check_scores, failure, gathered
from cltc_lib.evaluation.ranking import draw_candidates, hits, mean_average_precision
from cltc_lib.evaluation.results import Row, naming, rows
from cltc_lib.evaluation.word_benchmark import WordBenchmark
from cltc_lib.extension import EXTENDERS, Extender
from cltc_lib.memo import shared
from cltc_lib.running.grid import run_all

TESTS = ("random negatives", "per-pair", "dictionary negatives", "all words")
_MOST_TUNING_PAIRS = 500
_MOST_QUERIES = 500  # For P@1, where each query meets the whole vocabulary.


@dataclass(frozen=True)
class _Design:
    """The arguments of :func:`compare_extenders` that are the same for every extender and share."""

    samples: int
    seed: int
    tests: tuple[str, ...]
    by_word: bool
    validation: bool

    def variants(self, test: str) -> list[str]:
        """The ways in which this test departs from the paper's. P@1 is a metric of its own."""
        departures = {
            "by-word": self.by_word,
            "validation": self.validation,
            test: test in ("per-pair", "dictionary negatives"),
        }
        return [name for name, departs in departures.items() if departs]


def compare_extenders(
    extenders: Mapping[str, str | Extender | Sequence[Extender]] | Iterable[str],
    benchmarks: WordBenchmark | Benchmark | Iterable[WordBenchmark | Benchmark],
    fractions: Iterable[float] = (1.0,),
    *,
    samples: int = 1,
    seed: int = 0,
    tests: Sequence[str] = ("random negatives",),
    by_word: bool = False,
    validation: bool = False,
) -> pd.DataFrame:
    """Score each extender on random samples of each dictionary, each split 50/25/25.

    :param extenders: Labels and their extenders, or just names such as ``"RidgeReg"``. Of a list
        of extenders, each run takes the one that does best on up to 500 validation pairs.
    :param benchmarks: A classification benchmark stands for its dictionary and vectors.
    :param tests: ``"random negatives"`` is the paper's MAP@5, which pools a word's translations.
        ``"per-pair"`` ranks each pair alone, and ``"dictionary negatives"`` draws them from the
        listed words; both are added to the variant. ``"all words"`` is P@1 on unseen words.
    :param by_word: Keep all the pairs of a target word in one part of the split.
    :param validation: Score the validation quarter, as one should to choose a setting.
    :return: One row for each test of each run. All extenders get the same splits and negatives.
        ``series`` is the label, and ``pairs`` the number that trained.
    :raises MethodError: After all runs, if an extender failed. It holds the others' ``results``.
    """
    choices = {label: _as_choices(label, given) for label, given in by_label(extenders).items()}
    benchmarks = benchmarks if isinstance(benchmarks, Iterable) else [benchmarks]
    word_benchmarks = [_as_word_benchmark(benchmark) for benchmark in benchmarks]
    fractions = check_design(choices, word_benchmarks, fractions, samples)
    require(bool(tests) and set(tests) <= set(TESTS), "tests", f"a list from {TESTS}", tests)

    design = _Design(samples, seed, tuple(tests), by_word=by_word, validation=validation)
    calls = [
        partial(
            _run_job, data, fraction=fraction, label=label, choices=choices[label], design=design
        )
        for data, fraction, label in product(word_benchmarks, fractions, choices)
    ]
    labels = [call.keywords["label"] for call in calls]
    return gathered(zip(labels, run_all(calls, together=len(choices)), strict=True))


def _as_choices(label: str, given: Any) -> list[Extender]:
    """The extenders among which a label's runs choose. A name or a class stands for a new one."""
    if isinstance(given, str):
        given = EXTENDERS.get(given)
    listed = given if isinstance(given, Iterable) else [given]
    choices = [each() if isinstance(each, type) else each for each in listed]
    if not choices or not all(isinstance(choice, Extender) for choice in choices):
        raise InputError(f"{label}: give an Extender, a list of them, or one of {list(EXTENDERS)}")
    return choices


def _as_word_benchmark(benchmark: Any) -> WordBenchmark:
    if isinstance(benchmark, WordBenchmark):
        return benchmark
    return WordBenchmark(
        name=benchmark.name,
        language=benchmark.language,
        dictionary=benchmark.dictionary,
        source_vectors=benchmark.source_vectors,
        target_vectors=benchmark.target_vectors,
        variant=benchmark.variant,
    )


def _run_job(
    data: WordBenchmark, *, fraction: float, label: str, choices: list[Extender], design: _Design
) -> list[Row] | MethodError:
    """One label on every sample of one share. A failure is returned, so that other jobs go on."""
    # Every sample trains and tests on random parts of the same pairs, so they overlap: see
    # `intervals`. The training pairs are the larger part, and allowing for them covers both.
    drawn_share = fraction / 2
    found = []
    for run in range(design.samples):
        trial = _trial(data, fraction, design.by_word, design.seed, run)
        scored = trial.validation if design.validation else trial.test
        cannot_choose = len(choices) > 1 and not len(trial.validation)
        if cannot_choose or not len(scored):
            raise InputError(f"{data.name} {data.language} has no pairs to validate or test on")
        try:
            fitted = trial.fit_best(choices)
            scores = {test: trial.measure(test, fitted, scored) for test in design.tests}
        except Exception as error:
            return failure(error, data, fraction, run)
        for test, metrics in scores.items():
            found += rows(
                metrics,
                dataset=data.name,
                language=data.language,
                fraction=fraction,
                run=run,
                series=label,
                test=test,
                pairs=len(trial.train),
                overlap=drawn_share / (1 - drawn_share),
                **naming(label, data.variant, *design.variants(test)),
            )
    return found


class Trial:
    """One split of a sample of the dictionary. Every extender meets the same negatives in it.

    ``train``, ``validation`` and ``test`` are n × 2 arrays of (source row, target row).
    """

    def __init__(
        self, data: WordBenchmark, fraction: float, by_word: bool, seed: int, run: int
    ) -> None:
        self._data = data
        # Three streams of random numbers, so that no draw depends on which others were made.
        split_seed = [seed, run, round(fraction * 1e6)]
        self._negatives_seed = [*split_seed, 1]
        self._ties_seed = [*split_seed, 2]

        rng = np.random.default_rng(split_seed)
        self.train, self.validation, self.test = data.split(fraction, by_word, rng)
        self._seed_dictionary = data.words(self.train)
        self._known = data.pairs if data.test is None else np.vstack([data.pairs, self.test])
        self._drawn: dict[tuple[bytes, bool], np.ndarray] = {}

    def fit_best(self, choices: Sequence[Extender]) -> Extender:
        """A copy, fitted on the training pairs, of the choice with the best validation MAP@5."""
        source, target = self._data.source_vectors, self._data.target_vectors
        fitted = [deepcopy(each).fit(self._seed_dictionary, source, target) for each in choices]
        if len(fitted) == 1:
            return fitted[0]
        tuning = self.validation[:_MOST_TUNING_PAIRS]
        return max(fitted, key=lambda extender: self._map_at_5(extender, tuning))

    def measure(self, test: str, fitted: Extender, pairs: np.ndarray) -> dict[str, float]:
        """The metric of one of :data:`TESTS` on these pairs."""
        if test == "all words":
            return self._precision_at_1(fitted, pairs)
        listed = test == "dictionary negatives"
        pooled = test != "per-pair"
        return {"map@5": self._map_at_5(fitted, pairs, listed=listed, pooled=pooled)}

    def _precision_at_1(self, fitted: Extender, pairs: np.ndarray) -> dict[str, float]:
        """P@1 of the target words that did not train; nothing if there are none."""
        targets = pairs[:, 1]
        queries = pd.unique(targets[~np.isin(targets, self.train[:, 1])])
        if self._data.test is None:  # A fixed test set is scored whole.
            queries = queries[:_MOST_QUERIES]
        if not len(queries):
            return {}
        return {"p@1": hits(fitted, queries, self._known).mean()}

    def _map_at_5(
        self, fitted: Extender, pairs: np.ndarray, listed: bool = False, pooled: bool = True
    ) -> float:
        """MAP@5 of these pairs. Negatives are any source words, or only the ``listed`` ones."""
        key = pairs.tobytes(), listed
        if key not in self._drawn:
            pool = np.unique(self._known[:, 0]) if listed else np.arange(len(fitted.source_))
            rng = np.random.default_rng(self._negatives_seed)
            self._drawn[key] = draw_candidates(pairs, self._known, pool, rng)
        candidates = self._drawn[key]
        # A reader's extender gets copies, so it cannot alter what the next one meets.
        scores = np.asarray(fitted.score(pairs[:, 1].copy(), candidates.copy()))
        check_scores(scores, candidates.shape)
        queries = pairs[:, 1] if pooled else np.arange(len(pairs))
        ties = np.random.default_rng(self._ties_seed)
        return mean_average_precision(scores, candidates, queries, ties)


_trial = shared(20)(Trial)  # All the extenders of an experiment get the same object.
