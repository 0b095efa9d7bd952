"""The source-language model when there is no labelled text, only a name for each class.

A word speaks for a class if its vector is near the name's. The ``source`` then has one document
for each class, which is its name.
"""

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from cltc_lib.linalg import unit_rows
from cltc_lib.memo import shared
from cltc_lib.transfer.adaptive.source import Source

NEIGHBOURS = 100
"""So many of the words nearest to a name stand for its topic."""

_GRAMMAR = ENGLISH_STOP_WORDS - {"bill", "call", "fire", "interest", "mine", "system"}


def carries_meaning(word: str) -> bool:
    """False for numbers and words of grammar. One *and* would draw a name to all the others."""
    return word not in _GRAMMAR and not word.isdigit()


def name_vectors(source: Source) -> np.ndarray:
    """Classes × dimensions: the direction of the sum of the words of each name."""
    assert source.embedding is not None
    counted = np.array([carries_meaning(word) for word in source.words])
    return unit_rows(source.truth.T @ (source.counts.multiply(counted) @ source.embedding))


def topic_vectors(names: np.ndarray, embedding: np.ndarray, neighbours: int) -> np.ndarray:
    """Each name, moved to the centre of its nearest words.

    One word's vector has accidents of spelling and sense. What its neighbours have in common is
    the topic.
    """
    nearest = np.argsort(-(names @ embedding.T), axis=1, kind="stable")[:, :neighbours]
    return unit_rows(embedding[nearest].mean(axis=1))


def closeness(topics: np.ndarray, embedding: np.ndarray) -> np.ndarray:
    """Words × classes: the square of each positive cosine.

    Most words have a small cosine with any topic by chance, and a document has many of them. The
    square leaves the few close ones to decide.
    """
    return np.maximum(embedding @ topics.T, 0) ** 2


@shared(2)
def name_weights(source: Source) -> np.ndarray:
    """Words × classes, in place of :func:`~cltc_lib.transfer.adaptive.source.class_weights`."""
    assert source.embedding is not None
    topics = topic_vectors(name_vectors(source), source.embedding, NEIGHBOURS)
    weights = closeness(topics, source.embedding).astype(np.float32)
    return weights - weights.mean(axis=1, keepdims=True)  # Only differences decide.
