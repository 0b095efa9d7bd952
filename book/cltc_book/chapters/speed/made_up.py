"""Random vectors and documents of any size. A product's cost does not depend on its meaning."""

import numpy as np
from scipy import sparse

from cltc_lib.dictionary import Dictionary
from cltc_lib.vectors import Vectors


def unit_vectors(size: int, rng: np.random.Generator) -> np.ndarray:
    """Random rows of 300 dimensions and length one."""
    matrix = rng.standard_normal((size, 300), dtype=np.float32)
    matrix /= np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]  # It copies nothing.
    return matrix


def languages(size: int, seed: int) -> tuple[Dictionary, Vectors, Vectors]:
    """A seed dictionary and two vocabularies, one a rotation of the other: s7 translates t7."""
    rng = np.random.default_rng(seed)
    matrix = unit_vectors(size, rng)
    rotation, _ = np.linalg.qr(unit_vectors(300, rng))
    source = Vectors(tuple(f"s{i}" for i in range(size)), matrix)
    target = Vectors(tuple(f"t{i}" for i in range(size)), matrix @ rotation)
    known = min(size // 10, 5000)
    return Dictionary.from_pairs((f"s{i}", f"t{i}") for i in range(known)), source, target


def word_counts(documents: int, words: int, rng: np.random.Generator) -> sparse.csr_array:
    """Documents × words counts: 150 words a document, with frequencies by Zipf's law."""
    frequencies = 1 / np.arange(1, words + 1)
    rows = np.repeat(np.arange(documents, dtype=np.int32), 150)
    columns = rng.choice(words, len(rows), p=frequencies / frequencies.sum()).astype(np.int32)
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(documents, words))


def similarities(words: int, rng: np.random.Generator) -> sparse.csr_array:
    """The weights of an extended dictionary: ten random source words for each target word."""
    targets = np.repeat(np.arange(words), 10)
    sources = rng.integers(words, size=len(targets))
    return sparse.csr_array((rng.random(len(targets)), (sources, targets)), shape=(words, words))
