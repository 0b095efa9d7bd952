"""From scores to classes: Koster's two decision modes, and the thresholds that one needs."""

import numpy as np


def mono(scores: np.ndarray) -> np.ndarray:
    """Mono 1:1: exactly one class for each document, as a documents × classes mask."""
    return np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]


def multi(scores: np.ndarray, thresholds: np.ndarray, most: int = 3) -> np.ndarray:
    """Multi 0:3: the classes that pass their thresholds, or the ``most`` that pass by most.

    >>> multi(np.array([[5, 2, 4, 3], [0, 0, 0, 0]]), np.ones(4)).astype(int).tolist()
    [[1, 0, 1, 1], [0, 0, 0, 0]]
    """
    margins = scores - thresholds
    accepted = margins > 0
    ranking = np.argsort(-margins, axis=1, kind="stable")
    np.put_along_axis(accepted, ranking[:, most:], False, axis=1)
    return accepted


def best_thresholds(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """For each class, the cut with the best F1 on these documents, midway between two scores.

    Both arguments are documents × classes. A class with no member accepts none of them.
    """
    order = np.argsort(-scores, axis=0)
    ranked = np.take_along_axis(scores, order, axis=0)
    # Row i describes the cut that accepts the best i + 1 documents.
    accepted = np.arange(1, len(scores) + 1)[:, None]
    hits = np.take_along_axis(truth, order, axis=0).cumsum(axis=0)
    f1 = 2 * hits / (accepted + truth.sum(axis=0))
    next_below = np.vstack([ranked[1:], ranked[-1] - 1])
    f1[ranked == next_below] = -1  # No cut can separate equal scores.
    cuts = (ranked + next_below) / 2
    best = cuts[f1.argmax(axis=0), np.arange(scores.shape[1])]
    return np.where(truth.any(axis=0), best, ranked[0] + 1)
