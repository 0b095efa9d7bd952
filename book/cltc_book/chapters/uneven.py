"""Collections as they really are: uneven, mixed and repetitive. Each is a variant of a benchmark.

Chapter 11 tests Adaptive on these, and :mod:`cltc_book.tuning` chose its constants on them.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cltc_lib.corpus import Corpus
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Split
from cltc_lib.suggest import suggest

DOMINANT, TWO, ONE, TEN = "one class dominant", "two classes", "one class", "ten classes"

_MINOR_SHARE = 0.12  # Of each other class, beside a dominant one.
_LEAST_MEMBERS = 20  # A smaller class takes no turn.


def kinds(classes: int) -> list[str]:
    """The kinds of uneven collection that suit a task of so many classes."""
    return [TEN] if classes >= 20 else [DOMINANT, TWO, ONE]


def subsets(labels: Sequence[str], kind: str, seed: int = 0) -> list[np.ndarray]:
    """Masks of uneven collections within a text, in which each class takes a turn.

    >>> [int(mask.sum()) for mask in subsets(["a"] * 30 + ["b"] * 20 + ["c"] * 25, TWO)]
    [50, 45, 55]
    """
    rng, label = np.random.default_rng(seed), np.array(labels)
    classes, sizes = np.unique(label, return_counts=True)
    if kind == TEN:
        tens = np.array_split(rng.permutation(classes), max(len(classes) // 10, 1))
        return [np.isin(label, ten) for ten in tens]
    masks = []
    large = classes[sizes >= _LEAST_MEMBERS]
    for name, following in zip(large, np.roll(large, -1), strict=True):
        others = {
            DOMINANT: rng.random(len(label)) < _MINOR_SHARE,
            TWO: label == following,
            ONE: False,
        }
        masks.append((label == name) | others[kind])
    return masks


def uneven(benchmark: Benchmark, kind: str, seed: int = 0) -> Benchmark:
    """A split for each of the :func:`subsets`: only its documents are read, and scored."""
    label_of = dict(zip(benchmark.target.texts, benchmark.target.labels, strict=True))
    splits = []
    for whole in benchmark.divided(seed):
        labels = [label_of[text][0] for text in whole.unlabelled.texts]
        for mask in subsets(labels, kind, seed):
            text = whole.unlabelled.take(mask)
            kept = set(text.texts)
            test = whole.test.take([each in kept for each in whole.test.texts])
            splits.append(replace(whole, unlabelled=text, test=test))
    return replace(benchmark, splits=splits).altered(kind)


def mixed(benchmark: Benchmark, variant: str, intruders: Sequence[str], share: float) -> Benchmark:
    """A variant in which ``intruders`` make up a share of the unlabelled text. None is scored.

    If there are too few, the target's own text is not cut down; they are repeated.
    """

    def with_intruders(split: Split) -> Split:
        own = split.unlabelled
        wanted = round(len(own) * share / (1 - share))
        added = Corpus([intruders[i % len(intruders)] for i in range(wanted)], (), own.language)
        texts, words = [*own.texts, *added.texts], [*own.tokens, *added.tokens]
        return replace(split, unlabelled=Corpus(texts, language=own.language, words=words))

    splits = [with_intruders(split) for split in benchmark.divided()]
    return replace(benchmark, splits=splits).altered(variant)


def with_few_words(benchmark: Benchmark, words: int = 50) -> Benchmark:
    """A variant whose dictionary translates only the first ``words`` suggestions that it can."""
    listed = set(benchmark.dictionary.source)
    suggested = [each.word for each in suggest(benchmark.divided()[0].source, 10 * words)]
    chosen = set([word for word in suggested if word in listed][:words])
    rows = [i for i, (word, _) in enumerate(benchmark.dictionary.pairs()) if word in chosen]
    return replace(benchmark, dictionary=benchmark.dictionary.take(rows)).altered(f"{words} words")


def reading(benchmark: Benchmark, variant: str, most: int | None = None) -> Benchmark:
    """A variant whose unlabelled text holds no test document, and ``most`` others at most."""
    splits = []
    for split in benchmark.divided():
        scored = set(split.test.texts)
        others = np.flatnonzero([text not in scored for text in split.unlabelled.texts])
        chosen = np.random.default_rng(0).permutation(others)[:most]
        splits.append(replace(split, unlabelled=split.unlabelled.take(chosen)))
    return replace(benchmark, splits=splits).altered(variant)


def sampled(benchmark: Benchmark, size: int) -> Benchmark:
    """A variant that reads and scores ``size`` of the test documents at most, and no others."""
    splits = []
    for split in benchmark.divided():
        test = split.test.distinct()
        test = test.take(range(min(size, len(test))))
        splits.append(replace(split, unlabelled=test.with_labels(), test=test))
    return replace(benchmark, splits=splits).altered(f"{size} documents")
