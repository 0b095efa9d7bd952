"""How chapters 6 and 7 run Xu et al.'s classifiers: on which corpora, and with which settings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import pandas as pd

from cltc_book.chapters.profiles.designs import in_english, languages_of
from cltc_book.names import in_words
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.benchmarks import load_benchmark
from cltc_lib.datasets.low_resource import passage
from cltc_lib.datasets.vectors import text_vectors
from cltc_lib.errors import InputError
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.protocol import compare
from cltc_lib.evaluation.selection import Grid, choose
from cltc_lib.evaluation.splits import Halves, lots
from cltc_lib.transfer.clnb import FLOOR, fit_untranslated
from cltc_lib.transfer.methods import Method, find_method, fit_native
from cltc_lib.transfer.profile import source_profiles

SIMULATED = ("news", "debian-tags", "esco")
"""The corpora in the paper's languages, which only pretend to lack resources."""

SCARCE = {
    "disaster": ("ht",),
    "masakhanews": ("hau", "lin", "orm", "run", "swa", "yor"),
    "sib200": ("uz",),
}
"""The corpora that really lack them, and their languages."""

SMOOTHING: Grid = {"smoothing": (1.0, 0.3, 0.1, 0.03, 0.01)}
"""What Naive Bayes chooses among. Every method that is built on it takes the same value."""

GRIDS: dict[str, Grid] = {
    "CLMM": {"steps": (1, 2, 4, 8)},
    "DR.RidgeReg": {"epochs": (5, 10, 20, 40)},
    "DR.RidgeReg, svm": {"cost": (1.0, 10.0, 100.0, 1000.0)},
}
"""The settings that the paper leaves open, and the values among which each method chooses."""

_VARIANTS: dict[str, dict[str, Any]] = {
    "Laplace": {"smoothing": 1.0},
    "k=3": {"k": 3},
    "k=10": {"k": 10},
    "k=30": {"k": 30},
    "floor": {"floor": FLOOR},
    "svm": {"classifier": "svm"},
    "timed": {},
}
_LEAST_SCARCE_SHARE = 0.1  # In less of a short list, often no pair has a vector on both sides.
_REHEARSED = "es"  # The language whose classes and dictionary a rehearsal takes.
_RESERVE = -1  # The seed of the toss that sets text aside for vectors. No run has it.


def study_benchmarks(
    corpus: str, languages: Sequence[str], vectors: str = "auto", runs: int = 10
) -> list[Benchmark]:
    """A corpus in those of the languages that it has, divided into ``runs`` random halves.

    One that lacks resources comes in its own languages. Any other name is a folder with Reuters.
    """
    if corpus in SCARCE:
        found = [_scarce(corpus, code, vectors) for code in SCARCE[corpus]]
    elif corpus in SIMULATED:
        codes = languages_of(corpus, languages)
        found = [load_benchmark(corpus, code, vectors=vectors) for code in codes]
    else:
        found = [load_benchmark("rcv", code, folder=corpus, vectors=vectors) for code in languages]
    return [replace(benchmark, splits=Halves(runs)) for benchmark in found]


def _scarce(corpus: str, language: str, vectors: str) -> Benchmark:
    """A benchmark whose target vectors are trained on text that no run tests."""
    if corpus == "disaster":
        benchmark = load_benchmark(corpus, language, vectors=vectors)
        # The set's own split has dropped every translation of a target message.
        return replace(benchmark, source=benchmark.divided()[0].source)
    benchmark = load_benchmark(corpus, language, vectors=vectors, target_vectors=False)
    source, target = benchmark.source, benchmark.target
    if corpus == "sib200":
        source, target = _by_passage(source), _by_passage(target)
    is_reserved = lots(target.groups or target.texts, _RESERVE) < 0.5
    trained = text_vectors(target.take(is_reserved).tokens)
    return replace(
        benchmark, source=source, target=target.take(~is_reserved), target_vectors=trained
    )


def _by_passage(sentences: Corpus) -> Corpus:
    return replace(sentences, groups=[passage(each) for each in sentences.ids])


@cache
def settings(benchmark: Benchmark, label: str, seed: int = 0) -> dict[str, Any]:
    """What a method chooses on the benchmark's English text. The label is as for :func:`tuned`."""
    if label == "Untranslated":
        return choose(fit_untranslated, SMOOTHING, benchmark, seed=seed)
    name, _, variant = label.partition(", ")
    is_bayes = name != "DR.RidgeReg"
    given = settings(benchmark, "Untranslated", seed) if is_bayes else {}
    if label in GRIDS:
        fit = partial(find_method(name).fit, **given, **_VARIANTS.get(variant, {}))
        return given | choose(fit, GRIDS[label], benchmark, seed=seed)
    # A variant of CLMM takes as many steps as CLMM, so that only one thing differs.
    return settings(benchmark, "CLMM", seed) if name.startswith("CLMM") else given


def tuned(benchmark: Benchmark, labels: Iterable[str], seed: int = 0) -> dict[str, Method]:
    """Xu et al.'s methods, with the settings that they choose on the benchmark's English text.

    A label is a method's name, perhaps with a variant after a comma, as in "DictOnly, Laplace".
    """
    methods = {}
    for label in labels:
        name, _, variant = label.partition(", ")
        method = find_method(name, yardsticks=True)
        arguments = settings(benchmark, label, seed) | (_VARIANTS[variant] if variant else {})
        if name == "MonoTrain":
            fit = partial(fit_native, fit=partial(fit_untranslated, **arguments))
        else:
            fit = partial(method.fit, **arguments)
        methods[label] = replace(method, fit=fit)
    return methods


@dataclass(frozen=True)
class Study:
    """A chapter's corpora, or in their place the reader's ``own`` benchmark.

    Nothing is loaded until an experiment asks for it, so that a chapter can fall back on its stored
    rows when the data is out of reach.
    """

    corpora: Sequence[str]
    languages: Sequence[str]
    vectors: str
    runs: int
    seed: int
    own: Benchmark | None = None

    @cached_property
    def benchmarks(self) -> list[list[Benchmark]]:
        """For each corpus, a benchmark in each language."""
        if self.own:
            return [[self.own]]
        load = partial(study_benchmarks, vectors=self.vectors, runs=self.runs)
        loaded = [found for corpus in self.corpora if (found := load(corpus, self.languages))]
        if not loaded:
            raise InputError("ESCO has no Chinese; choose another corpus or language")
        return loaded

    @cached_property
    def _rehearsed(self) -> list[Benchmark]:
        """For each corpus, the benchmark that chooses the settings, whichever languages are run."""
        firsts = [benchmarks[0] for benchmarks in self.benchmarks]
        return [
            study_benchmarks(first.name, [_REHEARSED], self.vectors, self.runs)[0]
            if first.name in SIMULATED and first.language != _REHEARSED
            else first
            for first in firsts
        ]

    def compare(
        self, labels: Sequence[str], fractions: Sequence[float] = (1.0,), **options: Any
    ) -> pd.DataFrame:
        """:func:`~cltc_lib.compare` on each corpus, with the methods :func:`tuned` for it."""
        parts = []
        for benchmarks, rehearsed in zip(self.benchmarks, self._rehearsed, strict=True):
            methods = tuned(rehearsed, labels, self.seed)
            least = _LEAST_SCARCE_SHARE if benchmarks[0].name in SCARCE else 0
            shares = [max(share, least) for share in fractions]
            parts.append(compare(methods, benchmarks, shares, seed=self.seed, **options))
        return pd.concat(parts, ignore_index=True)

    def in_english(self) -> pd.DataFrame:
        """Naive Bayes with two smoothings, and Winnow, trained and tested in English."""
        methods = {
            "Naive Bayes, adding 1": partial(fit_untranslated, smoothing=1.0),
            "Naive Bayes, adding 0.1": partial(fit_untranslated, smoothing=0.1),
            "Winnow": partial(source_profiles, algorithm="Winnow"),
        }
        english = [in_english(benchmarks[0]) for benchmarks in self.benchmarks]
        return compare(methods, english, seed=self.seed)

    def chosen(self, labels: Sequence[str]) -> pd.DataFrame:
        """Corpora × settings: what these methods choose."""
        table: dict[str, dict[str, Any]] = {}
        for corpus in self._rehearsed:
            for label in labels:
                table.setdefault(corpus.name, {}).update(settings(corpus, label, self.seed))
        return in_words(pd.DataFrame.from_dict(table, orient="index"))
