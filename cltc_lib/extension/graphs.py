"""Similarity graphs within one language, and their leading eigenpairs (eq. 6-7).

None of this depends on a dictionary, so each result is kept for as long as its vectors live, and
the many fits of a sweep share it.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import eigsh

from cltc_lib.linalg import Spectrum, gram_spectrum, positive_part, stable_top_k
from cltc_lib.vectors import Vectors

_Result = TypeVar("_Result")
_KEPT: WeakKeyDictionary[Vectors, dict[Hashable, Any]] = WeakKeyDictionary()


def principal_axes(vectors: Vectors) -> Spectrum:
    """The eigenpairs of the d × d matrix EᵀE, found in one pass over the vectors."""
    return _kept(vectors, "axes", lambda: gram_spectrum(vectors.matrix))


def cosine_spectrum(vectors: Vectors, rank: int) -> Spectrum:
    """Leading eigenpairs of the cosine graph G = EEᵀ of unit vectors, which is never formed.

    If EᵀE q = λq, then G has the eigenvalue λ with the unit eigenvector Eq / √λ.
    """
    values, axes = principal_axes(vectors).leading(rank)
    return Spectrum(values, vectors.matrix @ (axes / np.sqrt(values)))


def nearest(vectors: Vectors, rows: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and cosines of the ``k`` other words nearest to each of these, nearest first."""
    shape = len(vectors), min(k, len(vectors) - 1)

    def empty_tables() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return np.zeros(shape, np.int32), np.zeros(shape, np.float32), np.zeros(len(vectors), bool)

    # The tables have a row for every word, which is filled when that word is first asked for.
    found, cosines, done = _kept(vectors, ("nearest", k), empty_tables)
    new = np.unique(rows[~done[rows]])
    if len(new):
        best, scores = stable_top_k(vectors.matrix[new], vectors.matrix, k + 1)
        # A word need not come first in its own list: another may have the same vector.
        # So sort the word itself to the end, wherever it stands, and drop the last.
        others = np.argsort(best == new[:, None], axis=1, kind="stable")[:, :-1]
        found[new] = np.take_along_axis(best, others, axis=1)
        cosines[new] = np.take_along_axis(scores, others, axis=1)
        done[new] = True
    return found[rows], cosines[rows]


def neighbour_graph(vectors: Vectors, neighbours: int) -> sparse.csr_array:
    """Each word joined to its nearest by their cosine; symmetric, and normalised as D^-½ A D^-½."""
    size = len(vectors)
    found, cosines = nearest(vectors, np.arange(size), neighbours)
    cells = np.repeat(np.arange(size), found.shape[1]), found.ravel()
    graph = sparse.csr_array((cosines.ravel().clip(min=0), cells), shape=(size, size))
    graph = graph.maximum(graph.T)
    degrees = graph.sum(axis=1)
    scale = sparse.diags_array(1 / np.sqrt(np.where(degrees > 0, degrees, 1)))
    return (scale @ graph @ scale).tocsr()


def neighbour_spectrum(vectors: Vectors, neighbours: int, rank: int) -> Spectrum:
    """Leading eigenpairs of :func:`neighbour_graph`, by Lanczos iteration if they are few.

    The graph is indefinite and a covariance cannot be, so these are the largest *algebraic*
    eigenvalues, and only the positive ones.
    """

    def solved() -> Spectrum:
        graph = neighbour_graph(vectors, neighbours)
        if 8 * rank >= len(vectors):  # For so many eigenvectors, a dense solver is the faster.
            pairs = linalg.eigh(graph.toarray(), driver="evd")
        else:
            start = np.random.default_rng(0).random(len(vectors), dtype=np.float32)
            pairs = eigsh(graph, rank, which="LA", v0=start, tol=1e-5)
        return positive_part(*pairs).leading(rank)

    return _kept(vectors, ("spectrum", neighbours, rank), solved)


def _kept(vectors: Vectors, key: Hashable, compute: Callable[[], _Result]) -> _Result:
    results = _KEPT.setdefault(vectors, {})
    if key not in results:
        results[key] = compute()
    return results[key]
