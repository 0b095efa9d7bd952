"""Benchmarks with one thing changed, to find what decides a claim.

Splits stay the same, so a variant's runs pair with its original's.
"""

from collections import Counter
from dataclasses import replace
from itertools import chain

from cltc_lib.corpus import Corpus, Tokens
from cltc_lib.evaluation.benchmark import Benchmark


def shortened(benchmark: Benchmark, words: int = 50) -> Benchmark:
    """Every document of both languages is cut to its first ``words``."""

    def cut(corpus: Corpus) -> Corpus:
        return _reworded(corpus, [document[:words] for document in corpus.tokens])

    return benchmark.altered("short documents", cut, cut)


def commonest(benchmark: Benchmark, classes: int = 5) -> Benchmark:
    """Only the largest ``classes`` are asked for. With single labels, other documents drop out."""
    kept = set(classes_by_size(benchmark)[:classes])

    def relabel(corpus: Corpus) -> Corpus:
        labels = [tuple(label for label in row if label in kept) for row in corpus.labels]
        return corpus.with_labels(labels)

    return benchmark.altered("common classes", relabel, relabel)


def without_shared(benchmark: Benchmark) -> Benchmark:
    """Target words that are spelt like a word of the English text are deleted, unless listed."""
    shared = set(chain.from_iterable(benchmark.source.tokens)) - set(benchmark.dictionary.target)

    def delete(corpus: Corpus) -> Corpus:
        tokens = [[word for word in text if word not in shared] for text in corpus.tokens]
        return _reworded(corpus, tokens)

    return benchmark.altered("no shared strings", target=delete)


def classes_by_size(benchmark: Benchmark) -> list[str]:
    """The classes, from the largest in the target language to the smallest."""
    sizes = Counter(chain.from_iterable(benchmark.target.labels))
    return sorted(benchmark.classes, key=lambda name: -sizes[name])


def _reworded(corpus: Corpus, tokens: Tokens) -> Corpus:
    """Splits go by group or else by text, so the former texts become the groups."""
    texts = [" ".join(document) for document in tokens]
    return replace(corpus, texts=texts, groups=corpus.groups or corpus.texts, words=tokens)
