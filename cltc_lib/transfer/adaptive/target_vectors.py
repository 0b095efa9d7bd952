"""Xu et al.'s idea within Adaptive: a ridge map from target word vectors to class weights.

The paper maps vectors to translations. Here the translations have been turned into weights already,
so the map goes straight to those, and reaches the words that the list lacks.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from cltc_lib.corpus import places
from cltc_lib.transfer.adaptive.links import Lexicon
from cltc_lib.transfer.adaptive.scorer import tf_idf
from cltc_lib.transfer.adaptive.settings import Settings
from cltc_lib.vectors import Vectors

_STANDARD_ERRORS = 2  # A correlation within so many of zero may be luck.


@dataclass(frozen=True, eq=False)
class VectorMap:
    """A dimensions × classes ``matrix`` for some ``vectors``, and how far it can be trusted."""

    vectors: Vectors
    matrix: np.ndarray
    skill: float
    """The correlation of linked words' weights with what a map fitted without them predicts."""
    needed: float
    """The least skill at which it is used. Poor vectors do harm."""

    @property
    def is_good(self) -> bool:
        """Whether the vectors are to be used."""
        return self.skill >= self.needed


def fit_map(
    vectors: Vectors, lexicon: Lexicon, weights: np.ndarray, settings: Settings
) -> VectorMap:
    """Fit the map to the ``weights`` of the words that have links of their own and a vector.

    Numbers are left out: they resemble each other in any vectors, and would flatter poor ones.
    """
    linked = [(row, lexicon.words[row]) for row in lexicon.lenders.tolist()]
    rows = [row for row, word in linked if word in vectors and not any(map(str.isdigit, word))]
    needed = max(settings.least_skill, _STANDARD_ERRORS / np.sqrt(max(len(rows), 1)))
    if len(rows) < 2:
        return VectorMap(vectors, np.zeros((vectors.dimensions, weights.shape[1])), 0.0, needed)
    inputs = vectors.rows(lexicon.words[row] for row in rows)
    matrix, skill = ridge_map(inputs, weights[rows], settings.map_penalty)
    return VectorMap(vectors, matrix, skill, needed)


def ridge_map(inputs: np.ndarray, outputs: np.ndarray, penalty: float) -> tuple[np.ndarray, float]:
    """Ridge regression's coefficients, and the correlation of its leave-one-out predictions."""
    inputs, outputs = inputs - inputs.mean(axis=0, dtype=float), outputs - outputs.mean(axis=0)
    solved = np.linalg.solve(inputs.T @ inputs + penalty * np.eye(inputs.shape[1]), inputs.T)
    matrix = solved @ outputs
    leverage = (inputs * solved.T).sum(axis=1, keepdims=True) + 1 / len(inputs)
    held_out = (inputs @ matrix - leverage * outputs) / (1 - leverage)
    size = np.linalg.norm(held_out) * np.linalg.norm(outputs)
    return matrix, float((held_out * outputs).sum() / max(size, 1e-12))


def mapped_weights(
    found: VectorMap, lexicon: Lexicon, idf: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Words × classes: what the map adds to the translated ``weights``; zero without a vector.

    The words of a list are not like those of running text, so the map favours some class in every
    document. That offset is taken off, in equal parts from all the words that have a vector.
    """
    rows = places(lexicon.words, found.vectors.index)
    has_vector = rows >= 0
    mapped = (found.vectors.matrix @ found.matrix)[rows] * has_vector[:, None]
    if lexicon.is_measurable:
        features = tf_idf(lexicon.counts, idf)
        offset = _offset(features @ mapped, features @ weights)
    else:  # By Zipf's law, one document that stands for the language at large.
        features = sparse.csr_array([idf * has_vector / (1 + rows.clip(min=0))])
        offset = (features @ mapped)[0]
    return mapped - np.outer(has_vector, offset / max((features @ has_vector).mean(), 1e-9))


def _offset(mapped: np.ndarray, translated: np.ndarray) -> np.ndarray:
    """The mapped scores of a document whose translated scores are zero, by linear regression.

    Their plain mean would also take off the sign that a class is common or absent.
    """
    centred = translated - translated.mean(axis=0)
    slope = (centred * mapped).sum() / max((centred**2).sum(), 1e-12)
    return mapped.mean(axis=0) - slope * translated.mean(axis=0)
