"""For chapters 3 to 5: tables of what an extender works with, and of what it answers."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
import pandas as pd

from cltc_lib.evaluation.word_benchmark import WordBenchmark
from cltc_lib.extension import Extender, TransLP

PAPER_WORDS = ("kill", "conference", "president", "research", "private", "style")
"""The English words of table 3 in Xu et al. (2016)."""


def commonest(data: WordBenchmark, words: int) -> WordBenchmark:
    """The variant of a benchmark that keeps this many words of each language."""
    source, target = data.source_vectors.head(words), data.target_vectors.head(words)
    return replace(data, source_vectors=source, target_vectors=target, variant=f"{words} words")


def sizes(benchmarks: Iterable[WordBenchmark]) -> pd.DataFrame:
    """For each benchmark, its words with vectors and the dictionary pairs that can be used."""
    return pd.DataFrame(
        {
            "language": data.language,
            "words with vectors": len(data.target_vectors),
            "dimensions": data.target_vectors.dimensions,
            "pairs": len(data.pairs),
            "target words in them": len(np.unique(data.pairs[:, 1])),
        }
        for data in benchmarks
    )


def guesses(extender: Extender, data: WordBenchmark, seed: int, count: int = 10) -> pd.DataFrame:
    """Random target words that training did not see: their translations, and the best guesses."""
    train, _, test = data.split(1.0, True, np.random.default_rng(seed))
    fitted = copy(extender).fit(data.words(train), data.source_vectors, data.target_vectors)
    queries, english = pd.unique(test[:, 1])[:count], np.array(data.source_vectors.words)
    return pd.DataFrame(
        {
            "word": data.target_vectors.words[query],
            "dictionary": ", ".join(english[data.pairs[data.pairs[:, 1] == query, 0][:3]]),
            "best guesses": ", ".join(english[best]),
        }
        for query, best in zip(queries, fitted.search(queries, 4)[0], strict=True)
    )


def translations(
    benchmarks: Iterable[WordBenchmark], words: Sequence[str] = PAPER_WORDS
) -> pd.DataFrame:
    """Table 3: TransLP's best target words from the whole dictionary. Given pairs are starred."""
    table: dict[str, dict[str, str]] = {}
    for data in benchmarks:
        source, target = data.source_vectors, data.target_vectors
        fitted, given = TransLP().fit(data.dictionary, source, target), set(data.dictionary.pairs())
        english = [word for word in words if word in source]
        queries = np.array([source.index[word] for word in english], dtype=int)
        table[data.language] = {}
        for word, best in zip(english, fitted.search_targets(queries, 4)[0], strict=True):
            found = (target.words[row] for row in best)
            table[data.language][word] = ", ".join(t + "*" * ((word, t) in given) for t in found)
    return pd.DataFrame(table, index=list(words)).rename_axis("English").reset_index()


def echo(extender: Extender, data: WordBenchmark) -> float:
    """The share of its answers, for a fifth of the test words, that are words of the seed."""
    train, _, test = data.split(1.0, True, np.random.default_rng(0))
    fitted = copy(extender).fit(data.words(train), data.source_vectors, data.target_vectors)
    return float(np.isin(fitted.search(np.unique(test[:, 1])[::5], 1)[0], train[:, 0]).mean())
