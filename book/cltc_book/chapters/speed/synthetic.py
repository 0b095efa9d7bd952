"""Made-up inputs of any size. Their shapes, not their meanings, decide how long work takes."""

import numpy as np
from scipy import sparse

from cltc_lib.dictionary import Dictionary
from cltc_lib.vectors import Vectors

DIMENSIONS = 300
_SEED_PAIRS = 5_000
_DOCUMENT_LENGTH = 150


def unit_vectors(size: int, rng: np.random.Generator) -> np.ndarray:
    """Random float32 rows of length one."""
    matrix = rng.standard_normal((size, DIMENSIONS), dtype=np.float32)
    matrix /= np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    return matrix


def languages(size: int, seed: int) -> tuple[Dictionary, Vectors, Vectors]:
    """A seed dictionary and two vocabularies, one a rotation of the other: s7 translates t7.

    The dictionary holds the first tenth of the words, and at most 5,000.
    """
    rng = np.random.default_rng(seed)
    matrix, rotation = unit_vectors(size, rng), np.linalg.qr(unit_vectors(DIMENSIONS, rng))[0]
    source = Vectors(tuple(f"s{i}" for i in range(size)), matrix)
    target = Vectors(tuple(f"t{i}" for i in range(size)), matrix @ rotation)
    known = min(size // 10, _SEED_PAIRS)
    pairs = zip(source.words[:known], target.words[:known], strict=True)
    return Dictionary.from_pairs(pairs), source, target


def word_counts(documents: int, words: int, rng: np.random.Generator) -> sparse.csr_array:
    """Documents × words counts: 150 words a document, with frequencies by Zipf's law."""
    frequencies = 1 / np.arange(1, words + 1)
    columns = rng.choice(words, documents * _DOCUMENT_LENGTH, p=frequencies / frequencies.sum())
    cells = np.array([np.repeat(np.arange(documents), _DOCUMENT_LENGTH), columns], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns)), tuple(cells)), shape=(documents, words))


def similarities(words: int, k: int, rng: np.random.Generator) -> sparse.csr_array:
    """The weights of an extended dictionary: ``k`` random source words for each target word."""
    cells = np.array([rng.integers(words, size=words * k), np.repeat(np.arange(words), k)])
    return sparse.csr_array((rng.random(words * k), tuple(cells)), shape=(words, words))
