"""Unit rows, eigenpairs and exact nearest neighbours."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cltc_lib.errors import InputError

Result = TypeVar("Result")

# Each thread holds one tile of keys × queries at a time: 100 MB in float32.
_TILE_KEYS = 25_000
_TILE_QUERIES = 1_000
_MOST_THREADS = 8
_ROUNDING = 1e-5  # Well above the error of a float32 inner product of two unit vectors.
_GROUP = 14  # Keys that one maximum stands for: see `_shortlist`.


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale each row to length one. A row of zeros stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return matrix / np.where(lengths > 0, lengths, 1)[:, None]


def places_in_groups(groups: np.ndarray) -> np.ndarray:
    """How many equal values stand before each value of a sorted array.

    >>> places_in_groups(np.array([3, 3, 3, 7, 9, 9])).tolist()
    [0, 1, 2, 0, 0, 1]
    """
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


class Spectrum(NamedTuple):
    """Positive eigenvalues, largest first, and their orthonormal eigenvectors as columns."""

    values: np.ndarray
    vectors: np.ndarray

    def leading(self, rank: int) -> "Spectrum":
        """The ``rank`` largest eigenpairs."""
        return Spectrum(self.values[:rank], self.vectors[:, :rank])


def positive_part(values: np.ndarray, vectors: np.ndarray) -> Spectrum:
    """Sort eigenpairs, and drop those that are negative or are zero but for rounding."""
    order = np.argsort(-values, kind="stable")
    order = order[values[order] > 10 * np.finfo(values.dtype).eps * values.max(initial=0)]
    return Spectrum(values[order], vectors[:, order])


def gram_spectrum(matrix: np.ndarray) -> Spectrum:
    """The non-zero eigenpairs of the d × d matrix EᵀE, for an n × d matrix E."""
    if len(matrix) < matrix.shape[1]:
        _, singular, axes = np.linalg.svd(matrix, full_matrices=False)
        return positive_part(singular**2, axes.T)
    return positive_part(*np.linalg.eigh(matrix.T @ matrix))


def top_k(queries: np.ndarray, keys: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the indices and inner products of its best ``k`` keys, best first.

    ``queries`` is m × d and ``keys`` is n × d; both results are m × min(k, n). The search is
    exact, of equal scores the lowest index comes first, and the m × n scores are never all held.

    >>> keys = np.array([[0.0, 1.0], [1.0, 0.0], [2.0, 0.0], [1.0, 5.0]])
    >>> top_k(np.array([[1.0, 0.0]]), keys, 3)
    (array([[2, 1, 3]]), array([[2., 1., 1.]]))
    """
    if k < 0:
        raise InputError(f"the number of neighbours cannot be negative, but it is {k}")
    k = min(k, len(keys))
    dtype = np.result_type(queries, keys, np.float32)
    indices = np.empty((len(queries), k), dtype=np.int64)
    scores = np.empty((len(queries), k), dtype=dtype)
    if not indices.size:
        return indices, scores
    blocks = math.ceil(len(queries) / _TILE_QUERIES)
    step = math.ceil(len(queries) / blocks)  # Blocks of equal size keep the threads equally busy.
    thread = threading.local()  # Each thread allocates one tile, and reuses it.

    def search_block(start: int) -> None:
        if not hasattr(thread, "buffer"):
            thread.buffer = np.empty(min(len(keys), _TILE_KEYS) * step, dtype)
        block = slice(start, start + step)
        indices[block], scores[block] = _search(queries[block], keys, k, thread.buffer)

    share_out(search_block, range(0, len(queries), step))
    return indices, scores


def stable_top_k(queries: np.ndarray, keys: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """:func:`top_k`, where a query's result does not depend on the queries beside it.

    A matrix product rounds each entry by its place, so equal keys may not tie. Here the product
    only makes a shortlist, which is scored again pair by pair. Of equal keys the first then wins.
    """
    k = min(k, len(keys))
    indices = np.empty((len(queries), k), dtype=np.int64)
    scores = np.empty((len(queries), k), dtype=np.result_type(queries, keys, np.float32))
    if not indices.size:
        return indices, scores
    longest_key = np.sqrt(np.einsum("ij,ij->i", keys, keys).max())
    rounding = _ROUNDING * longest_key * np.linalg.norm(queries, axis=1)
    waiting, size = np.arange(len(queries)), 2 * k
    while len(waiting):
        listed, rough = top_k(queries[waiting], keys, size)
        # A list is complete if no key outside it can be within rounding of the k-th best.
        is_complete = (rough[:, k - 1] - rough[:, -1] >= rounding[waiting]) | (size >= len(keys))
        for query, rows in zip(waiting[is_complete], np.sort(listed[is_complete]), strict=True):
            exact = (keys[rows] * queries[query]).sum(axis=1)
            best = np.argsort(-exact, kind="stable")[:k]
            indices[query], scores[query] = rows[best], exact[best]
        waiting, size = waiting[~is_complete], 4 * size
    return indices, scores


def share_out(work: Callable[[int], Result], items: range) -> list[Result]:
    """The result of ``work`` for each item. The items share the cores that BLAS may use.

    BLAS would spread only the products over those cores, and leave all but one idle in between.
    """
    cores = 1
    if len(items) > 1:  # Finding the BLAS libraries takes longer than a small piece of work.
        cores = min((blas["num_threads"] for blas in _blas().info()), default=1)
    threads = min(cores, len(items), _MOST_THREADS)
    if threads <= 1:
        return [work(item) for item in items]
    # Some builds of BLAS keep one limit for the process, and others one for each thread.
    limit = partial(_blas().limit, limits=cores // threads)
    with limit(), ThreadPoolExecutor(threads, initializer=limit) as pool:
        return list(pool.map(work, items))


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def _search(
    queries: np.ndarray, keys: np.ndarray, k: int, buffer: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """:func:`top_k` for one block of queries: the best of the shortlists of each tile."""
    shortlists, shortlisted_scores = [], []
    for start in range(0, len(keys), _TILE_KEYS):
        part = keys[start : start + _TILE_KEYS]
        tile = buffer[: len(part) * len(queries)].reshape(len(part), len(queries))
        np.matmul(part, queries.T, out=tile, dtype=buffer.dtype)
        rows, found = _shortlist(tile, k)
        shortlists.append(start + rows)
        shortlisted_scores.append(found)
    indices, scores = np.hstack(shortlists), np.hstack(shortlisted_scores)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(indices, best, 1), np.take_along_axis(scores, best, 1)


def _shortlist(tile: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and scores of each query's best ``k`` keys in a keys × queries tile, in row order.

    Cut the keys into groups. The best ``k`` keys lie in the ``k`` groups with the highest maxima,
    since a key in any other group is beaten by each of those maxima. Taking maxima is one cheap
    pass, and finding the best groups is the same problem again on a far smaller tile.
    """
    size, n_queries = tile.shape
    if size <= 2 * _GROUP * k:
        scores = np.ascontiguousarray(tile.T)
        best = _largest(scores, k)
        return best, np.take_along_axis(scores, best, 1)
    whole = size - size % _GROUP
    maxima = tile[:whole].reshape(-1, _GROUP, n_queries).max(axis=1)
    groups, _ = _shortlist(maxima, k)
    members = (_GROUP * groups[:, :, None] + np.arange(_GROUP)).reshape(n_queries, -1)
    ungrouped = np.tile(np.arange(whole, size), (n_queries, 1))
    rows = np.hstack([members, ungrouped])
    # tile[rows[q, i], q] for each query q. Indexing the flattened tile is the faster way.
    scores = tile.take(rows * n_queries + np.arange(n_queries)[:, None])
    best = _largest(scores, k)
    return np.take_along_axis(rows, best, 1), np.take_along_axis(scores, best, 1)


def _largest(scores: np.ndarray, k: int) -> np.ndarray:
    """The columns of each row's ``k`` largest scores, left to right. A tie goes to the left."""
    if np.isnan(scores).any():
        raise InputError("the vectors hold a value that is not a finite number")
    k = min(k, scores.shape[1])
    cut = np.partition(scores, -k, axis=1)[:, [-k]]
    chosen = scores >= cut
    if np.count_nonzero(chosen) > k * len(scores):  # Some row has a tie at its cut.
        above, tied = scores > cut, scores == cut
        room = k - above.sum(axis=1, keepdims=True)
        chosen = above | (tied & (tied.cumsum(axis=1, dtype=np.int32) <= room))
    flat_positions = np.flatnonzero(chosen).reshape(-1, k)
    return flat_positions % scores.shape[1]
