"""What the chapters on translated classifiers need beside the protocol."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from timeit import repeat
from typing import Any

import numpy as np
import pandas as pd

from cltc_lib.corpus import count
from cltc_lib.datasets.benchmarks import load_benchmark
from cltc_lib.datasets.vectors import text_vectors
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.outcome import Outcome
from cltc_lib.evaluation.splits import Repeated
from cltc_lib.transfer import clnb
from cltc_lib.transfer.scorer import LinearScorer
from cltc_lib.transfer.task import Task


class Benchmarks:
    """``load_benchmark`` for each language, put off until an experiment asks for the data.

    A chapter can then fall back on its stored rows when the data is out of reach.
    """

    def __init__(self, name: str, languages: Sequence[str], **options: Any) -> None:
        self.name, self.languages, self.options = name, languages, options

    def __iter__(self) -> Iterator[Benchmark]:
        yield from self._loaded

    @cached_property
    def _loaded(self) -> list[Benchmark]:
        return [load_benchmark(self.name, code, **self.options) for code in self.languages]


def scarce(news: Sequence[str], vectors: str, repeats: int) -> Iterator[Benchmark]:
    """Uzbek sentences and MasakhaNEWS, split as the news is, with vectors from their own text."""
    for name, language in ("sib200", "uz"), *(("masakhanews", code) for code in news):
        benchmark = with_own_vectors(load_benchmark(name, language, vectors=vectors))
        yield replace(benchmark, splits=Repeated(repeats, test=0.25))


def with_own_vectors(benchmark: Benchmark) -> Benchmark:
    """The target's vectors are trained on its documents, without their labels."""
    return replace(benchmark, target_vectors=text_vectors(benchmark.target.tokens))


def fit_prior(task: Task) -> LinearScorer:
    """Read no word: give the commonest class, or every category that most documents have."""
    return LinearScorer((), np.zeros((0, len(task.classes))), task.truth.mean(axis=0) - 0.5)


def sizes(benchmarks: Iterable[Benchmark]) -> pd.DataFrame:
    """For each benchmark's first split: documents, classes, pairs, and how much text is read.

    Coverage is the share of the test words that the whole dictionary translates into a training
    word. Reach adds the words that have a vector, and so can be given a translation.
    """
    return pd.DataFrame.from_dict(
        {f"{b.name} {b.language}": _sizes(b) for b in benchmarks}, "index"
    )


def _sizes(benchmark: Benchmark) -> dict[str, float]:
    split, vectors = benchmark.divided()[0], benchmark.target_vectors
    seen = set[str]().union(*split.source.tokens)
    covered = {target for source, target in benchmark.dictionary.pairs() if source in seen}
    words = [word for document in split.test.tokens for word in document]
    return {
        "English training": len(split.source),
        "Target training": len(split.native),
        "Target test": len(split.test),
        "Words a document": round(len(words) / len(split.test)),
        "Classes": len(benchmark.classes),
        "Pairs": len(benchmark.dictionary),
        "Coverage": float(np.mean([word in covered for word in words])),
        "Reach": float(np.mean([word in covered or word in (vectors or ()) for word in words])),
    }


def seconds_to_predict(outcome: Outcome) -> float:
    """The time that a fitted method takes over the test documents' words, counting included."""
    return _fastest(lambda: outcome.scorer.scores(list(outcome.test.tokens)))


def seconds_with_nothing_stored(outcome: Outcome) -> float:
    """The time if the model were translated anew for each document; one document is timed."""
    source, table = clnb.source_model(outcome.task)[1], outcome.scorer.dictionary
    document = count(outcome.test.tokens[:1], table.target)
    once = _fastest(lambda: clnb.translate(source, table.weights, clnb.FLOOR).scores(document))
    return once * len(outcome.test)


def _fastest(work: Callable[[], object]) -> float:
    return min(repeat(work, number=1, repeat=3))
