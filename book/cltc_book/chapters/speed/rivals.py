"""The plain solutions and the other libraries that the appendix races against."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.translation_matrix import TranslationMatrix
from scipy import sparse
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import NearestNeighbors

from cltc_lib.dictionary import Dictionary
from cltc_lib.vectors import Vectors

GENSIM_BATCH = 2000
"""Words that gensim translates in one call. It sorts all the scores of a call at once."""


def searches() -> dict[str, Callable]:
    """Ways to find each query's best keys, by name. faiss is among them if it is installed."""
    found: dict[str, Callable] = {
        "Bare product": _bare_product,
        "argpartition": _partitioned,
        "scikit-learn": _brute_force,
    }
    if find_spec("faiss"):
        import faiss  # Loaded here, so that loading it is not timed.

        found["faiss"] = partial(_flat_index, faiss.IndexFlatIP)
    return found


def _bare_product(queries: np.ndarray, keys: np.ndarray, k: int) -> None:
    """Every score, thrown away. Large blocks and one reused buffer make this as fast as it gets."""
    height, width = 2000, 10_000
    buffer = np.empty((min(len(queries), height), min(len(keys), width)), dtype=np.float32)
    for i in range(0, len(queries), height):
        for j in range(0, len(keys), width):
            left, right = queries[i : i + height], keys[j : j + width]
            np.matmul(left, right.T, out=buffer[: len(left), : len(right)])


def _partitioned(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """The best keys, in no order, by partitioning every score of a block of queries."""
    blocks = (queries[i : i + 500] for i in range(0, len(queries), 500))
    # The copy lets the rest of each block's indices be freed.
    return np.vstack([np.argpartition(block @ keys.T, -k)[:, -k:].copy() for block in blocks])


def _brute_force(queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    """Euclidean distance is its fast path, and ranks unit vectors as the inner product does."""
    _, best = NearestNeighbors(algorithm="brute").fit(keys).kneighbors(queries, k)
    return best


def _flat_index(kind: Callable, queries: np.ndarray, keys: np.ndarray, k: int) -> np.ndarray:
    index = kind(keys.shape[1])
    index.add(keys)
    _, best = index.search(queries, k)
    return best


def gensim_extender(given: Dictionary, source: Vectors, target: Vectors) -> Callable:
    """A function that fits gensim's map, and lists ten source words for each of some target words.

    The vectors are converted now, so that converting them is not timed.
    """
    keyed_source, keyed_target = _keyed(source), _keyed(target)

    def extend(words: Sequence[str]) -> dict[str, list[str]]:
        model = TranslationMatrix(keyed_target, keyed_source, given.swapped().pairs())
        found: dict[str, list[str]] = {}
        for start in range(0, len(words), GENSIM_BATCH):
            asked = list(words[start : start + GENSIM_BATCH])
            found |= model.translate(
                asked, 10, source_lang_vec=keyed_target, target_lang_vec=keyed_source
            )
        return found

    return extend


def _keyed(vectors: Vectors) -> KeyedVectors:
    keyed = KeyedVectors(vectors.dimensions)
    keyed.add_vectors(list(vectors.words), vectors.matrix)
    return keyed


def one_against_the_rest(
    counts: sparse.csr_array, labels: np.ndarray, unseen: sparse.csr_array
) -> np.ndarray:
    """Label the ``unseen`` counts with one of scikit-learn's Naive Bayes models for each class."""
    return OneVsRestClassifier(MultinomialNB()).fit(counts, labels).predict(unseen)
