"""Benchmarks arranged as in Koster's experiments: their sizes, and his mixtures of two languages.

Only chapter 8 uses the mixtures. They are here because a benchmark holds its :class:`Mixture`, and
no run that holds code from a notebook is checkpointed.
"""

from dataclasses import dataclass, replace

import numpy as np

from cltc_book.reported.koster import DOCUMENTS
from cltc_lib.corpus import Corpus
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Repeated, Split, places
from cltc_lib.transfer.task import Task

_MINORITY_KEPT = 0.2  # In an uneven mixture, the share kept of a class's lesser language.
_DRAWS_A_SEED = 10_000  # Far more than any run takes, so that two seeds share no split.


def in_english(benchmark: Benchmark) -> Benchmark:
    """The English corpus as a target of its own."""
    return replace(benchmark, target=benchmark.source, language="en")


def ilo_sized(benchmark: Benchmark) -> Benchmark:
    """Neither corpus larger than the ILO's of its side: a fixed sample, class by class."""
    source = _thinned(benchmark.source, DOCUMENTS["en"])
    return replace(benchmark, source=source, target=_thinned(benchmark.target, DOCUMENTS["es"]))


def first_task(benchmark: Benchmark, seed: int) -> Task:
    """A quarter of the English documents, and a quarter of the target's without their labels."""
    # Tokenise the whole corpora first: their parts then inherit the tokens, here and later.
    _ = benchmark.source.tokens, benchmark.target.tokens
    (split,) = Repeated(1, train=0.25, source=0.25)(benchmark.source, benchmark.target, seed)
    return Task(split.source, benchmark.dictionary, split.unlabelled, benchmark.classes, seed=seed)


def mixed(benchmark: Benchmark, splits: "Mixture", variant: str = "") -> Benchmark:
    """Section 5: both corpora as one target, with no more English than the ILO corpus's share."""
    other = benchmark.target
    english = _thinned(benchmark.source, round(len(other) * DOCUMENTS["en"] / DOCUMENTS["es"]))
    name = ", ".join(part for part in (benchmark.variant, variant) if part)
    both = _joined(english, other)
    return replace(benchmark, source=english, target=both, splits=splits, variant=name)


@dataclass(frozen=True)
class Mixture:
    """The splits of a :func:`mixed` benchmark: shares of both languages train and are tested.

    With ``uneven``, half of the classes keep only a fifth of their English training documents,
    and the others a fifth of those in the other language.
    """

    count: int
    train: float = 0.15
    test: float = 0.4
    uneven: bool = False

    def __call__(self, english: Corpus, both: Corpus, seed: int) -> list[Split]:
        is_foreign = np.arange(len(both)) >= len(english)
        splits = []
        for number in range(self.count):
            draw = seed * _DRAWS_A_SEED + number
            place = places(both, draw)
            trains = place < self.train
            if self.uneven:
                trains &= _kept_unevenly(both, is_foreign, np.random.default_rng(draw))
            split = Split(
                source=both.take(trains & ~is_foreign),
                native=both.take(trains & is_foreign),
                unlabelled=Corpus([]),
                test=both.take(place >= 1 - self.test),
            )
            splits.append(split)
        return splits


def _kept_unevenly(both: Corpus, is_foreign: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Which documents to keep, so that each language prevails in a random half of the classes."""
    class_favours_foreign = rng.permutation(len(both.classes)) % 2 == 1
    class_of_document = both.indicator(both.classes).argmax(axis=1)
    is_favoured = class_favours_foreign[class_of_document] == is_foreign
    return is_favoured | (rng.random(len(both)) < _MINORITY_KEPT)


def _thinned(corpus: Corpus, size: int) -> Corpus:
    # No split draws with this seed, so the sample is independent of them all.
    chosen = np.argsort(places(corpus, -1))[:size]
    return corpus.take(np.sort(chosen))


def _joined(first: Corpus, second: Corpus) -> Corpus:
    # Splits go by group, or by text in a corpus that has no groups.
    groups = [*(first.groups or first.texts), *(second.groups or second.texts)]
    return Corpus(
        [*first.texts, *second.texts],
        [*first.labels, *second.labels],
        groups=groups,
        words=[*first.tokens, *second.tokens],
    )
