"""Benchmarks with one thing changed, to find what decides a claim.

Splits stay the same, so a variant's runs pair with its original's.
"""

from dataclasses import replace
from itertools import chain

import numpy as np

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.vectors import Vectors


def shortened(benchmark: Benchmark, words: int = 50) -> Benchmark:
    """Every document of both languages is cut to its first ``words``."""

    def cut(corpus: Corpus) -> Corpus:
        return _reworded(corpus, [document[:words] for document in corpus.tokens])

    return benchmark.altered("short documents", cut, cut)


def without_shared(benchmark: Benchmark) -> Benchmark:
    """Target words that are spelt like a word of the English text are deleted, unless listed."""
    shared = set(chain.from_iterable(benchmark.source.tokens)) - set(benchmark.dictionary.target)

    def delete(corpus: Corpus) -> Corpus:
        tokens = [[word for word in text if word not in shared] for text in corpus.tokens]
        return _reworded(corpus, tokens)

    return benchmark.altered("no shared strings", target=delete)


def blurred(benchmark: Benchmark, noise: float = 2.0, seed: int = 0) -> Benchmark:
    """Each word vector of both languages gets random noise, ``noise`` times its own length."""
    rng = np.random.default_rng(seed)

    def blur(space: Vectors | None) -> Vectors:
        assert space is not None
        random = rng.standard_normal(space.matrix.shape, np.float32)
        moved = space.matrix + random * (noise / space.dimensions**0.5)
        return Vectors(space.words, moved).standardised()

    source, target = blur(benchmark.source_vectors), blur(benchmark.target_vectors)
    return replace(benchmark.altered("noisy vectors"), source_vectors=source, target_vectors=target)


def _reworded(corpus: Corpus, tokens: Tokens) -> Corpus:
    """Splits go by group or else by text, so the former texts become the groups."""
    texts = [" ".join(document) for document in tokens]
    return replace(corpus, texts=texts, groups=corpus.groups or corpus.texts, words=tokens)
