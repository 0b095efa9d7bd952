"""The source-language model: for each source word, a weight for each class.

``features`` is documents × words, in tf-idf, and ``truth`` is documents × classes.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from cltc_lib.corpus import (
    Corpus,
    inverse_frequency,
    same_words,
    vocabulary,
)
from cltc_lib.errors import InputError
from cltc_lib.linalg import unit_rows
from cltc_lib.memo import shared
from cltc_lib.transfer.adaptive.scorer import as_read, count_as_read, tf_idf
from cltc_lib.transfer.adaptive.settings import Settings
from cltc_lib.transfer.personal import personal_words
from cltc_lib.vectors import Vectors

FOLDS = 3
"""What must be judged on unseen source documents is judged on one in so many."""

_HELD = FOLDS - 1  # The fold that is left out where one will do.
_QUALITY_POWER = 8  # Poor vectors do far more harm across languages than within one.
_LEAST_QUALITY = 0.1  # Three quarters of the words' skill, raised to that power.


@dataclass(frozen=True, eq=False)
class Source:
    """The labelled text as matrices. ``words`` are its own, and then the others with a vector."""

    words: tuple[str, ...]
    counts: sparse.csr_array
    truth: np.ndarray
    embedding: np.ndarray | None
    """Words × dimensions, with zeros for a word that has no vector."""
    personal: frozenset[str] = frozenset()
    """Those of its words that a model file will not hold."""

    @cached_property
    def idf(self) -> np.ndarray:
        """The inverse document frequency of each word."""
        return inverse_frequency(self.counts).astype(np.float32)

    @cached_property
    def features(self) -> sparse.csr_array:
        """Documents × words, in tf-idf."""
        return tf_idf(self.counts, self.idf)

    @cached_property
    def fold(self) -> np.ndarray:
        """The fold of each document."""
        return np.arange(len(self.truth)) % FOLDS

    def on_words(self, without: int | None) -> np.ndarray:
        """:func:`ridge_weights` from all the documents, or ``without`` one fold."""
        rows = self.fold != without
        return ridge_weights(self.features[rows], self.truth[rows])

    def on_vectors(self, without: int | None, penalty: float) -> np.ndarray:
        """The same for :func:`vector_weights`."""
        assert self.embedding is not None
        rows = self.fold != without
        return vector_weights(self.features[rows], self.truth[rows], self.embedding, penalty)

    def vector_quality(self, penalty: float) -> float:
        """From 0 to 1: how well the vectors predict unseen documents' labels, beside the words."""
        held = self.fold == _HELD
        if self.embedding is None or held.sum() < 2:
            return 0.0

        def skill(weights: np.ndarray) -> float:
            scores = self.features[held] @ weights
            scores -= scores.mean(axis=0)
            return float((scores * self.truth[held]).sum() / (np.linalg.norm(scores) + 1e-9))

        ratio = skill(self.on_vectors(_HELD, penalty)) / max(skill(self.on_words(_HELD)), 1e-9)
        return float(np.clip(ratio, 0, 1)) ** _QUALITY_POWER


@shared(2, lasting=True)
def read_source(
    labelled: Corpus, classes: tuple[str, ...], vectors: Vectors | None, one_number: bool
) -> Source:
    """The matrices of a labelled text. Its rows are sorted, so that their order cannot matter."""
    seen = tuple(dict.fromkeys(as_read(vocabulary(labelled.tokens), one_number)))
    if not seen:
        raise InputError("the labelled documents hold no words")
    words, embedding = seen, None
    if vectors:
        words = tuple(dict.fromkeys([*seen, *vectors.words]))
        embedding = same_words(words, vectors.index).astype(np.float32) @ vectors.matrix
    order = sorted(range(len(labelled)), key=lambda i: (labelled.labels[i], labelled.texts[i]))
    counts, truth = count_as_read(labelled.tokens, words, one_number), labelled.indicator(classes)
    return Source(
        words, counts[order], truth[order], embedding, frozenset(personal_words(labelled))
    )


def bayes_weights(features: sparse.csr_array, truth: np.ndarray, smoothing: float) -> np.ndarray:
    """Naive Bayes: the log of each word's smoothed mass in each class, with classes of one size."""
    mass = features.T @ truth.astype(features.dtype)
    sizes = np.maximum(mass.sum(axis=0), 1e-9)
    return np.log(mass * (sizes.mean() / sizes) + smoothing)


def ridge_weights(features: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    """Ridge regression on the words (λ = 1), in its dual form, to within one part in a hundred.

    All classes share one run of conjugate gradients, and so each pass over the data.
    """
    targets = _centred(truth)

    def kernel(flat: np.ndarray) -> np.ndarray:
        return (features @ (features.T @ flat.reshape(targets.shape))).ravel() + flat

    system = LinearOperator((targets.size, targets.size), kernel, dtype=targets.dtype)
    dual, _ = cg(system, targets.ravel(), rtol=0.01)
    return features.T @ dual.reshape(targets.shape)


def vector_weights(
    features: sparse.csr_array, truth: np.ndarray, embedding: np.ndarray, penalty: float
) -> np.ndarray:
    """Ridge regression on documents as sums of word vectors, read back as a weight for each word.

    A word that no labelled document holds gets the weights of the words near it.
    """
    documents = features @ embedding
    documents = unit_rows(documents - documents.mean(axis=0))
    gram = documents.T @ documents
    gram[np.diag_indices_from(gram)] += penalty
    return embedding @ np.linalg.solve(gram, documents.T @ _centred(truth))


def with_intercept(weights: np.ndarray, average: np.ndarray) -> np.ndarray:
    """The weights, shifted so that the ``average`` document scores zero for every class.

    Translation keeps some words and loses others, so one bias for a whole document would not
    survive it. Instead each word of the labelled text carries an equal part of the intercept.
    """
    per_word = (average @ weights / max(average.sum(), 1e-9)).astype(weights.dtype)
    return weights - np.outer(average > 0, per_word)


@shared(2, lasting=True)
def class_weights(source: Source, settings: Settings) -> np.ndarray:
    """Words × classes, for one label a document: Naive Bayes plus a ridge regression.

    The regression is on the word vectors, which reach words that the labelled text lacks. If there
    are none, or they are poor, it is on the words themselves.
    """

    def standardised(weights: np.ndarray) -> np.ndarray:
        weights = weights - weights.mean(axis=1, keepdims=True)  # Only differences decide.
        return weights / deviation(source.features @ weights)

    weights = standardised(bayes_weights(source.features, source.truth, settings.smoothing))
    quality = source.vector_quality(settings.vector_penalty)
    with_vectors = source.embedding is not None and quality > _LEAST_QUALITY
    if with_vectors:
        on_vectors = source.on_vectors(None, settings.vector_penalty)
        weights += settings.vector_share * quality * standardised(on_vectors)
    else:
        weights += standardised(source.on_words(None))
    if settings.strength:
        # The faint leanings of ordinary words do not survive translation, yet add up to an offset.
        weights *= np.linalg.norm(weights, axis=1, keepdims=True)
    # The offset comes from the model on vectors, in which no word is neutral.
    if settings.intercept and with_vectors:
        # The average document if all classes were of one size, weighted as target text will be.
        part_of_class = (source.truth / np.maximum(source.truth.sum(axis=0), 1)).sum(axis=1)
        average = part_of_class @ tf_idf(source.counts, source.idf**settings.idf_power)
        weights = with_intercept(weights, average)
    return weights


def deviation(scores: np.ndarray) -> float:
    """One standard deviation for all the classes' scores; one if they do not vary."""
    pooled = float(np.sqrt(scores.var(axis=0).mean()))
    return pooled if pooled > 1e-6 else 1.0


def _centred(truth: np.ndarray) -> np.ndarray:
    return (truth - truth.mean(axis=0)).astype(np.float32)
