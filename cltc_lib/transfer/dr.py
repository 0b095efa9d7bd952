"""Dimension reduction (Xu et al., section 3.2.2): classify documents in one shared vector space."""

import numpy as np
from scipy import sparse

from cltc_lib.classifiers.perceptron import averaged_perceptron, linear_svm
from cltc_lib.corpus import count, inverse_frequency
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError, require
from cltc_lib.extension import RidgeReg
from cltc_lib.extension.base import ALL
from cltc_lib.memo import shared
from cltc_lib.transfer.extended import task_vectors
from cltc_lib.transfer.scorer import LinearScorer
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors


def weighted_vectors(counts: sparse.csr_array, vectors: np.ndarray) -> np.ndarray:
    """Each word's vector times its inverse document frequency in ``counts`` (documents × words).

    A document's counts times this matrix is the paper's Σ tfidf(w) · vector(w). The paper does
    not define idf: this is scikit-learn's, 1 + log((1 + documents) / (1 + those with the word)).
    """
    return inverse_frequency(counts)[:, None].astype(vectors.dtype) * vectors


def fit_dr(
    task: Task, classifier: str = "perceptron", *, epochs: int = 10, cost: float = 1.0
) -> LinearScorer:
    """Map source words into the target space by RidgeReg, and train on the documents' sums.

    ``classifier`` is the averaged "perceptron", which makes ``epochs`` passes, or the "svm" of
    footnote 2, whose C is ``cost``. The paper gives neither number. A linear model of a sum of word
    vectors is a sum of word weights, so the result is an ordinary linear scorer. Each language has
    its own idf; the target's comes from the unlabelled text.
    """
    if classifier not in ("perceptron", "svm"):
        raise InputError(f"classifier must be perceptron or svm, not {classifier!r}")
    require(epochs >= 1, "epochs", "at least 1", epochs)
    require(cost > 0, "cost", "above 0", cost)
    mapped, target = _shared_space(task.word_pairs, *task_vectors(task))
    counts = count(task.labelled.tokens, mapped.index).astype(np.float32)
    documents = counts @ weighted_vectors(counts, mapped.matrix)
    # One common scale gives the constant feature, and so the bias, the size of a typical document.
    scale = float(np.linalg.norm(documents, axis=1).mean()) or 1.0
    if classifier == "svm":
        weights, bias = linear_svm(documents / scale, task.truth, cost)
    else:
        rng = np.random.default_rng(task.seed)
        weights, bias = averaged_perceptron(documents / scale, task.truth, rng, epochs)
    vectors = weighted_vectors(count(task.unlabelled.tokens, target.index), target.matrix)
    return LinearScorer(target.words, vectors @ (weights / scale).astype(vectors.dtype), bias)


@shared(2)
def _shared_space(
    dictionary: Dictionary, source: Vectors, target: Vectors
) -> tuple[Vectors, Vectors]:
    """The unit vectors of both languages' words in the target's space."""
    ridge = RidgeReg().fit(dictionary, source, target)
    return Vectors(ridge.source_.words, ridge.embed_source(ALL)), ridge.target_
