"""The benchmarks on which chapters 6 and 7 run Xu et al.'s classifiers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from cltc_lib.datasets.benchmarks import load_benchmark
from cltc_lib.datasets.vectors import text_vectors
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Repeated


class Benchmarks:
    """``load_benchmark`` for each language, put off until an experiment asks for the data.

    A chapter can then fall back on its stored rows when the data is out of reach.
    """

    def __init__(self, name: str, languages: Sequence[str], **options: Any) -> None:
        self.name = name
        self.languages = languages
        self.options = options

    def __iter__(self) -> Iterator[Benchmark]:
        yield from self._loaded

    @cached_property
    def _loaded(self) -> list[Benchmark]:
        return [load_benchmark(self.name, code, **self.options) for code in self.languages]


def scarce(news: Sequence[str], vectors: str, repeats: int) -> Iterator[Benchmark]:
    """Uzbek sentences and MasakhaNEWS, split as the news is, with vectors from their own text."""
    wanted = [("sib200", "uz")] + [("masakhanews", code) for code in news]
    for name, language in wanted:
        benchmark = load_benchmark(name, language, vectors=vectors)
        own_vectors = text_vectors(benchmark.target.tokens)  # No label is read.
        yield replace(benchmark, target_vectors=own_vectors, splits=Repeated(repeats, test=0.25))
