"""Benchmarks with one thing changed. Splits stay the same, so a variant pairs with its original."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import numpy as np

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import places
from cltc_lib.vectors import Vectors


def shortened(benchmark: Benchmark, words: int = 50) -> Benchmark:
    """Every document of both languages is cut to its first ``words``."""

    def cut(corpus: Corpus) -> Corpus:
        return _reworded(corpus, [document[:words] for document in corpus.tokens])

    return benchmark.altered("short documents", cut, cut)


def rarefied(benchmark: Benchmark, ratio: float = 0.5) -> Benchmark:
    """Each class has ``ratio`` times the English documents of the one before, and at least one.

    The classes stand in the order of their size in the target language. It is for single labels.
    """
    order = _by_size(benchmark)
    shares = {name: ratio**rank for rank, name in enumerate(order)}

    def thin(corpus: Corpus) -> Corpus:
        sizes, place = Counter(chain.from_iterable(corpus.labels)), places(corpus, 0)
        kept = {name: max(1, share * sizes[order[0]]) for name, share in shares.items()}
        limits = [kept[x[0]] / sizes[x[0]] if x else 0 for x in corpus.labels]
        return corpus.take(place < limits)

    return benchmark.altered("rare classes", source=thin)


def commonest(benchmark: Benchmark, classes: int = 5) -> Benchmark:
    """Only the largest ``classes`` are asked for. With single labels, other documents drop out."""
    kept = set(_by_size(benchmark)[:classes])

    def relabel(corpus: Corpus) -> Corpus:
        return corpus.with_labels([tuple(x for x in row if x in kept) for row in corpus.labels])

    return benchmark.altered("common classes", relabel, relabel)


def without_shared(benchmark: Benchmark) -> Benchmark:
    """Target words that are spelt like a word of the English text are deleted, unless listed."""
    shared = set(chain.from_iterable(benchmark.source.tokens)) - set(benchmark.dictionary.target)

    def delete(corpus: Corpus) -> Corpus:
        return _reworded(corpus, [[w for w in text if w not in shared] for text in corpus.tokens])

    return benchmark.altered("no shared strings", target=delete)


def blurred(benchmark: Benchmark, noise: float = 2.0, seed: int = 0) -> Benchmark:
    """Each word vector of both languages gets random noise, ``noise`` times its own length."""
    rng = np.random.default_rng(seed)

    def blur(vectors: Vectors | None) -> Vectors | None:
        if vectors is None:
            return None
        random = rng.standard_normal(vectors.matrix.shape, np.float32)
        moved = vectors.matrix + random * (noise / vectors.dimensions**0.5)
        return Vectors(vectors.words, moved).standardised()

    source, target = blur(benchmark.source_vectors), blur(benchmark.target_vectors)
    return replace(benchmark.altered("noisy vectors"), source_vectors=source, target_vectors=target)


def _by_size(benchmark: Benchmark) -> list[str]:
    sizes = Counter(chain.from_iterable(benchmark.target.labels))
    return sorted(benchmark.classes, key=lambda name: -sizes[name])


def _reworded(corpus: Corpus, tokens: Tokens) -> Corpus:
    """Splits go by group or else by text, so the former texts become the groups."""
    texts = [" ".join(document) for document in tokens]
    return replace(corpus, texts=texts, groups=corpus.groups or corpus.texts, words=tokens)
