"""Scores for word translation: MAP@5 against sampled negatives, and P@1 against every word.

Words are rows of the vector matrices here, and a set of pairs is an n × 2 array of
(source row, target row). A query is a target word.
"""

import numpy as np

from cltc_lib.errors import InputError
from cltc_lib.extension import Extender
from cltc_lib.linalg import places_in_groups


def draw_candidates(
    pairs: np.ndarray,
    known: np.ndarray,
    pool: np.ndarray,
    rng: np.random.Generator,
    size: int = 100,
) -> np.ndarray:
    """For each pair, its source word and then ``size`` negatives: an n × (1 + size) array.

    Negatives are drawn from the source words of ``pool``, with replacement. None is a ``known``
    translation of the pair's target word.
    """
    if np.bincount(known[:, 1]).max() >= len(pool):
        raise InputError("A word translates every source word, so it has no negatives.")
    negatives = np.empty((len(pairs), size), dtype=np.int64)
    targets = np.broadcast_to(pairs[:, 1:], negatives.shape)
    redraw = np.ones(negatives.shape, dtype=bool)
    while redraw.any():
        negatives[redraw] = rng.choice(pool, redraw.sum())
        redraw[redraw] = _among(negatives[redraw], targets[redraw], known)
    return np.column_stack([pairs[:, 0], negatives])


def mean_average_precision(
    scores: np.ndarray,
    candidates: np.ndarray,
    queries: np.ndarray,
    rng: np.random.Generator,
    depth: int = 5,
) -> float:
    """MAP at ``depth``. Both arrays are n × m, with each row's true translation in column 0.

    Rows with the same value in ``queries`` are pooled into one ranked list, in which a word stands
    once. A query's average precision sums the precision at each true translation down to
    ``depth``, and divides by the number that could stand there. Ties are broken at random.

    >>> scores, words = np.array([[0.8, 0.9], [0.7, 0.1]]), np.array([[0, 1], [2, 3]])
    >>> rng = np.random.default_rng(0)
    >>> mean_average_precision(scores, words, np.array([0, 1]), rng)  # (1/2 + 1/1) / 2
    0.75
    >>> round(mean_average_precision(scores, words, np.array([0, 0]), rng), 3)  # (1/2 + 2/3) / 2
    0.583
    """
    _, query_of_row, translations = np.unique(queries, return_inverse=True, return_counts=True)

    # A word below its query's worst true translation cannot count, so it need not be ranked.
    worst_true = np.full(len(translations), np.inf)
    np.minimum.at(worst_true, query_of_row, scores[:, 0])
    row, column = np.nonzero(scores >= worst_true[query_of_row, None])
    query, word, score = query_of_row[row], candidates[row, column], scores[row, column]

    # Rank each word once for each query. Shuffling before a stable sort breaks ties at random.
    _, once = np.unique(_codes(word, query), return_index=True)
    once = rng.permutation(once)
    ranked = once[np.lexsort((-score[once], query[once]))]
    ranks = 1 + places_in_groups(query[ranked])

    # The precision at a true translation is the number of true ones so far, over its rank.
    is_true = column[ranked] == 0
    true_ranks, true_queries = ranks[is_true], query[ranked][is_true]
    true_so_far = 1 + places_in_groups(true_queries)
    precisions = np.where(true_ranks <= depth, true_so_far / true_ranks, 0)
    average_precisions = np.bincount(true_queries, precisions) / np.minimum(translations, depth)
    return float(average_precisions.mean())


def hits(extender: Extender, queries: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Whether each query's best source word is a known translation. The mean is P@1.

    A query with no answer of positive weight is a miss.
    """
    best, weights = extender.search(queries, 1)
    if np.isnan(weights).any():
        raise ValueError("its scores hold NaN")
    return (weights[:, 0] > 0) & _among(best[:, 0], queries, known)


def _among(sources: np.ndarray, targets: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Whether each (source, target) is one of the pairs, by binary search."""
    known = np.sort(_codes(pairs[:, 0], pairs[:, 1]))
    wanted = _codes(sources, targets)
    nearest = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    return known[nearest] == wanted


def _codes(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """One number for each pair of rows: the target in the high bits, the source in the low."""
    return (targets.astype(np.int64) << 32) + sources
