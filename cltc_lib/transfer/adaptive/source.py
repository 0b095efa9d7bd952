"""The source-language model: for each source word, a weight for each class."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from cltc_lib.corpus import same_words
from cltc_lib.linalg import unit_rows
from cltc_lib.vectors import Vectors

_SMOOTHING = 0.1
_VECTOR_PENALTY = 4.0
_RIDGE_SHARE, _BAYES_SHARE, _VECTOR_SHARE = 0.5, 1.0, 2.0


def ridge_weights(features: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Ridge regression (λ = 1, no intercept) in its dual form, to within one part in a hundred.

    All columns of ``targets`` share one run of conjugate gradients, and so each pass over the data.
    """

    def kernel(flat: np.ndarray) -> np.ndarray:
        return (features @ (features.T @ flat.reshape(targets.shape))).ravel() + flat

    system = LinearOperator((targets.size, targets.size), kernel, dtype=targets.dtype)
    return features.T @ cg(system, targets.ravel(), rtol=0.01)[0].reshape(targets.shape)


def bayes_weights(features: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    """The logarithm of each word's smoothed mass in each class, with classes of equal size."""
    mass = features.T @ truth.astype(features.dtype)
    sizes = np.maximum(mass.sum(axis=0), 1e-9)
    return np.log(mass * (sizes.mean() / sizes) + _SMOOTHING)


def vector_weights(
    features: sparse.csr_array, targets: np.ndarray, embedding: np.ndarray
) -> np.ndarray:
    """Ridge regression on documents as sums of word vectors, read back as a weight for each word.

    ``embedding`` is words × dimensions. A word that no labelled document holds gets the weights of
    the words near it.
    """
    documents = features @ embedding
    documents = unit_rows(documents - documents.mean(axis=0))
    gram = documents.T @ documents
    gram[np.diag_indices_from(gram)] += _VECTOR_PENALTY
    return embedding @ np.linalg.solve(gram, documents.T @ targets)


def vector_quality(features: sparse.csr_array, targets: np.ndarray, embedding: np.ndarray) -> float:
    """From 0 to 1: how well the vectors predict held-out source labels, beside the words alone.

    Poor vectors do much more harm across languages than within one, hence the high power.
    """
    held = np.arange(len(targets)) % 3 == 2
    if held.sum() < 2:
        return 0.0

    def skill(weights: np.ndarray) -> float:
        scores = features[held] @ weights
        scores -= scores.mean(axis=0)
        return float((scores * targets[held]).sum() / (np.linalg.norm(scores) + 1e-9))

    vectors = skill(vector_weights(features[~held], targets[~held], embedding))
    words = skill(ridge_weights(features[~held], targets[~held]))
    return float(np.clip(vectors / max(words, 1e-9), 0, 1)) ** 8


def source_weights(
    features: sparse.csr_array,
    truth: np.ndarray,
    words: Sequence[str],
    vectors: Vectors | None,
    multilabel: bool,
) -> np.ndarray:
    """Words × classes: the models above, brought to one scale and averaged.

    Ridge regression leans on the few best words, which the dictionary may lack. Naive Bayes spreads
    its weight more widely, but is left out for many labels, where most classes are rare.
    """
    targets = (truth - truth.mean(axis=0)).astype(np.float32)
    models = [(_RIDGE_SHARE, ridge_weights(features, targets))]
    if not multilabel:
        models.append((_BAYES_SHARE, bayes_weights(features, truth)))
    if vectors is not None:
        rows = same_words(words, vectors.index).astype(np.float32)
        embedding = rows @ vectors.matrix
        share = _RIDGE_SHARE if multilabel else _VECTOR_SHARE
        share *= vector_quality(features, targets, embedding)
        models.append((share, vector_weights(features, targets, embedding)))
    total = np.zeros((len(words), truth.shape[1]), np.float32)
    for share, weights in models:
        if not multilabel:
            weights = weights - weights.mean(axis=1, keepdims=True)
        total += share * weights / spread(features @ weights, multilabel)
    return total / sum(share for share, _ in models)


def spread(scores: np.ndarray, multilabel: bool) -> np.ndarray:
    """The deviation of each class's scores, or their mean where classes compete. Never zero."""
    deviations = scores.std(axis=0)
    deviations = deviations if multilabel else deviations.mean(keepdims=True)
    return np.where(deviations > 1e-6, deviations, 1)
