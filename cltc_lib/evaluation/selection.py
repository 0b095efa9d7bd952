"""One way to choose any method's settings, which reads no text of the target language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import pandas as pd

from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.protocol import compare
from cltc_lib.evaluation.results import select
from cltc_lib.evaluation.splits import Halves

Grid = Mapping[str, Sequence[Any]]
"""The values to try for each argument of a method."""


def round_trip(dictionary: Dictionary) -> Dictionary:
    """Links each source word to itself, and to every other that shares a translation with it.

    >>> pairs = [("bank", "rive"), ("shore", "rive"), ("law", "loi")]
    >>> sorted(round_trip(Dictionary.from_pairs(pairs)).pairs())
    [('bank', 'bank'), ('bank', 'shore'), ('law', 'law'), ('shore', 'bank'), ('shore', 'shore')]
    """
    linked = (dictionary.weights @ dictionary.weights.T).sign().tocsr()
    linked.sort_indices()
    return Dictionary(dictionary.source, dictionary.source, linked)


def rehearsal(benchmark: Benchmark, runs: int = 1) -> Benchmark:
    """The benchmark with a held-out half of the source text in the place of the target language.

    Its dictionary is the :func:`round_trip`, which has gaps and wrong senses like the real one's.
    """
    return replace(
        benchmark,
        target=benchmark.source,
        dictionary=round_trip(benchmark.dictionary),
        target_vectors=benchmark.source_vectors,
        splits=Halves(runs),
    )


def candidates(grid: Grid) -> list[dict[str, Any]]:
    """Every combination of the grid's values, starting with the first of each."""
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def rehearse(
    fit: Callable[..., Any],
    grid: Grid,
    benchmark: Benchmark,
    metric: str = "macro_f1",
    runs: int = 1,
    seed: int = 0,
) -> pd.Series:
    """The score of ``fit(task, **settings)`` in the :func:`rehearsal`, for each candidate."""
    methods = {str(i): partial(fit, **settings) for i, settings in enumerate(candidates(grid))}
    rows = select(compare(methods, rehearsal(benchmark, runs), seed=seed), metric=metric)
    return rows.groupby("method", sort=False)["value"].mean().reset_index(drop=True)


def choose(
    fit: Callable[..., Any],
    grid: Grid,
    benchmark: Benchmark,
    metric: str = "macro_f1",
    runs: int = 1,
    seed: int = 0,
) -> dict[str, Any]:
    """The settings that score best in a rehearsal. A tie goes to those listed first.

    Half of the source text trains and the other half plays the target, through a dictionary that
    leads to the target language and back. No target document is read.

    ``partial(fit, **choose(fit, {"smoothing": [1, 0.1]}, benchmark))`` is then the tuned method.
    """
    scores = rehearse(fit, grid, benchmark, metric, runs, seed)
    return candidates(grid)[int(scores.argmax())]
