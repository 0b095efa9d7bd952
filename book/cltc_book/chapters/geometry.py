"""For chapter 2: how words lie in one space, and how alike two spaces are."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cltc_lib.evaluation.results import rows
from cltc_lib.evaluation.word_benchmark import WordBenchmark
from cltc_lib.linalg import top_k
from cltc_lib.vectors import Vectors

BANDS = {"1 to 1,000": 0, "1,001 to 3,000": 1000, "over 3,000": 3000}
"""Ranges of ranks in a text, and where each starts."""


def nearest(vectors: Vectors, word: str, k: int = 5) -> list[str]:
    """The ``k`` other words with the largest inner product; none if the word has no vector.

    >>> nearest(Vectors(("a", "b", "c"), np.array([[1, 0], [0, 1], [0.8, 0.6]])), "a", k=1)
    ['c']
    """
    if word not in vectors:
        return []
    best = top_k(vectors.rows([word]), vectors.matrix, k + 1)[0][0]
    return [vectors.words[i] for i in best if vectors.words[i] != word][:k]


def agreement(source: np.ndarray, target: np.ndarray) -> float:
    """The correlation between the entries of XXᵀ and ZZᵀ above the diagonal.

    ``source`` is X (n × d₁) and ``target`` is Z (n × d₂); row i of each is the same seed pair.
    """
    above = np.triu_indices(len(source), k=1)
    return float(np.corrcoef((source @ source.T)[above], (target @ target.T)[above])[0, 1])


def cosines(vectors: Vectors, words: list[str]) -> pd.DataFrame:
    """The cosine of every two of these words. A word without a vector is left out."""
    part = vectors.only(words)
    table = pd.DataFrame((part.matrix @ part.matrix.T).astype(float), part.words, part.words)
    return (
        table.round(3).rename_axis(index="row", columns="column").stack().reset_index(name="value")
    )


def agreements(data: WordBenchmark, samples: int, seed: int, size: int = 500) -> pd.DataFrame:
    """Result rows of the :func:`agreement` of random pairs, among which no word is repeated."""
    found = []
    for run in range(samples):
        pairs = np.random.default_rng([seed, run]).permutation(data.pairs)
        for side in 0, 1:
            pairs = pairs[np.sort(np.unique(pairs[:, side], return_index=True)[1])]
        x, z = pairs[:size].T
        value = agreement(data.source_vectors.matrix[x], data.target_vectors.matrix[z])
        found += rows(
            {"agreement": value},
            dataset=data.name,
            language=data.language,
            method="RidgeReg",
            variant=data.variant,
            run=run,
        )
    return pd.DataFrame(found)


def by_rank(data: WordBenchmark, ranked: Vectors, seed: int) -> list[WordBenchmark]:
    """One split, as a variant for each of :data:`BANDS`: it tests the words of those ranks."""
    train, _, test = data.split(1.0, False, np.random.default_rng(seed))
    ranks = [ranked.index[data.target_vectors.words[row]] for row in test[:, 1]]
    band, trained = np.digitize(ranks, list(BANDS.values())) - 1, data.words(train)
    return [
        replace(
            data,
            dictionary=trained,
            test=data.words(test[band == i]),
            variant=f"{data.variant}, ranks {name}",
        )
        for i, name in enumerate(BANDS)
        if i in band
    ]
