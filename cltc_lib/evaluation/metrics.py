"""Scores for a classification."""

import numpy as np


def classification_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """``accuracy``, ``macro_f1`` and ``micro_f1`` of two boolean documents × classes matrices.

    Accuracy asks for a document's exact set of labels. Macro-F1 averages over the classes that
    are true or predicted at least once, as scikit-learn does for single labels. The counts are
    taken directly because the sweeps score tens of thousands of runs.
    """
    hits = (truth & predicted).sum(axis=0)
    sizes = truth.sum(axis=0) + predicted.sum(axis=0)
    seen = sizes > 0
    return {
        "accuracy": float((truth == predicted).all(axis=1).mean()),
        "macro_f1": float(np.mean(2 * hits[seen] / sizes[seen])) if seen.any() else 0.0,
        "micro_f1": float(2 * hits.sum() / max(sizes.sum(), 1)),
    }


def one_label_each(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The truth for a single-label task, in which a stray document may have several labels.

    Such a document keeps the label that was predicted, or its first class if none of them was.

    >>> truth = np.array([[True, True, False], [True, True, False]])
    >>> predicted = np.array([[False, True, False], [False, False, True]])
    >>> one_label_each(truth, predicted).astype(int).tolist()
    [[0, 1, 0], [1, 0, 0]]
    """
    hits = truth & predicted
    first = truth & (truth.cumsum(axis=1) == 1)
    return np.where(hits.any(axis=1, keepdims=True), hits, first)
